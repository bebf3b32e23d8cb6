#include "shared/vectors.h"

static void fill(Scaling *x) {
    x->factor = (float)(3 * random_real());
    if (x->variant)
        fill_with_special_values(x->a, x->n, 1);
}

static void scale_twice(Scaling *x) {
    for (size_t i = 0; i < x->n; i++)
        x->out[i] = x->factor * (x->factor * x->a[i]);
    could_be("elements are scaled twice; the stride is too short.");
}

static void rules(const Scaling *x) {
    require_grid((unsigned)x->blocks, (unsigned)x->threads, 1);
    if (x->n >= 8192) {
        require_coalescing();
        require_all_blocks_store();
    }
}

TASK(vector_scale, Scaling, .fill = fill, .reference = scale, .mistakes = scale_twice,
     .rules = rules, .does_arithmetic = true);

#define SIZES(length, grid, block) .n = (length), .blocks = (grid), .threads = (block)

Test(scale, plain_whole_rounds) {
    TRY(vector_scale, {SIZES(64, 2, 32)}, {SIZES(256, 2, 32)}, {SIZES(8192, 4, 128)});
}

Test(scale, more_threads_than_elements) {
    TRY(vector_scale, {SIZES(0, 2, 32)}, {SIZES(1, 1, 1)}, {SIZES(5, 3, 64)},
        {SIZES(100, 1100, 3)});
}

Test(scale, partial_last_round) {
    TRY(vector_scale, {SIZES(SPECIAL_COUNT, 1, 4), SPECIAL_VALUES}, {SIZES(23, 1, 1)},
        {SIZES(1001, 5, 33)}, {SIZES(20000003, 100000, 96), .gpu_only = true});
}

Test(scale, in_place) {
    TRY(vector_scale, {SIZES(50, 3, 7), .in_place = true},
        {SIZES(3001, 2, 1024), .in_place = true});
}

Test(scale, rule_any_length,
     .description = "more elements than 32 bits can count, and then more threads than an int") {
    TRY(vector_scale, {SIZES(VAST, 4096, 256), .factor = 2},
        {SIZES(VAST, (1 << 22) - 1, 1024), .factor = 2});
}
