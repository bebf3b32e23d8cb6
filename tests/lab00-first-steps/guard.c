#include "shared/puzzles.h"

static void reference(List *x) {
    for (int i = 0; i < x->n; i++)
        x->out[i] = 2 * x->in[i];
}

static void rules(const List *x) {
    require_shared_work(x->n);
    require_grid(1, (unsigned)(x->n + 7) / 8 * 8, 1);
}

TASK(puzzle_guard, List, .fill = fill_list, .reference = reference, .rules = rules);

Test(guard, plain_sizes) {
    TRY(puzzle_guard, {.n = 8}, {.n = 64});
}

Test(guard, spare_threads) {
    TRY(puzzle_guard, {.n = 5, .drawn = true}, {.n = 1009});
}
