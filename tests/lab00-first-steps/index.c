#include "shared/puzzles.h"

static void reference(List *x) {
    for (int i = 0; i < x->n; i++)
        x->out[i] = x->in[i] + 10;
}

static void rules(const List *x) {
    require_shared_work(x->n);
}

TASK(puzzle_index, List, .fill = fill_list, .reference = reference, .rules = rules);

Test(index, plain_sizes) {
    TRY(puzzle_index, {.n = 6, .drawn = true}, {.n = 64});
}

Test(index, large_blocks) {
    TRY(puzzle_index, {.n = 101}, {.n = 1024});
}
