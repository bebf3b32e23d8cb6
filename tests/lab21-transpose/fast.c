#include "shared/transposing.h"

static void rules(const Transposing *x) {
    if (x->shifts[0] != 0 || x->shifts[1] != 0)
        return;
    require_good_tiles(x);
    if (x->rows > 0 && x->rows % 128 == 0 && x->cols % 128 == 0)
        require_wide_accesses(4 * sizeof(float));
}

TASK(transpose_fast, Transposing, .reference = transpose, .mistakes = transpose_wrongly,
     .rules = rules);

Test(fast, plain_whole_tiles) {
    TRY(transpose_fast, {SHAPE(64, 128)}, {SHAPE(384, 256)});
}

Test(fast, partial_tiles) {
    TRY(transpose_fast, {SHAPE(0, 4)}, {SHAPE(4, 8)}, {SHAPE(132, 68)}, {SHAPE(96, 160)},
        {SHAPE(2052, 1028), .gpu_only = true});
}

Test(fast, odd_sizes, .description = "rows that do not start at multiples of 16") {
    TRY(transpose_fast, {SHAPE(1, 1)}, {SHAPE(6, 8)}, {SHAPE(8, 6)}, {SHAPE(67, 131)});
}

Test(fast, misaligned_pointers) {
    TRY(transpose_fast, {SHAPE(8, 12), .shifts = {1, 0}}, {SHAPE(68, 64), .shifts = {0, 2}});
}

Test(fast, rule_speed) {
    TRY(transpose_fast, {SHAPE(2048, 2048), .timed = true});
}
