#include "shared/puzzles.h"

static void reference(List *x) {
    for (int i = 0; i < x->n; i++)
        x->out[i] = x->in[i] * x->in[i];
}

static void rules(const List *x) {
    require_shared_work(x->n);
}

TASK(puzzle_blocks, List, .fill = fill_list, .reference = reference, .rules = rules);

Test(blocks, plain_sizes) {
    TRY(puzzle_blocks, {.n = 12}, {.n = 64});
}

Test(blocks, spare_threads) {
    TRY(puzzle_blocks, {.n = 10, .drawn = true}, {.n = 1031});
}
