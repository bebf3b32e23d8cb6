#include "shared/puzzles.h"

static void reference(List *x) {
    for (int i = 0; i < x->n; i++)
        x->out[i] = -x->in[i];
}

static void rules(const List *x) {
    require_each_written_once(x->n);
    require_grid(2, 4, 1);
}

TASK(puzzle_stride, List, .fill = fill_list, .reference = reference, .rules = rules);

Test(stride, plain_sizes) {
    TRY(puzzle_stride, {.n = 16}, {.n = 64});
}

Test(stride, odd_lengths) {
    TRY(puzzle_stride, {.n = 3}, {.n = 11, .drawn = true}, {.n = 1031});
}
