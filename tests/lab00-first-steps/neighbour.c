#include "shared/puzzles.h"

static void reference(List *x) {
    for (int i = 0; i < x->n; i++)
        x->out[i] = i > 0 ? x->in[i] - x->in[i - 1] : 0;
}

static void rules(const List *x) {
    require_shared_work(x->n);
    uint64_t loads = call_counts().global_load_bytes / sizeof(float);
    if (loads > (uint64_t)x->n + 1)
        missed_rule(AT_MOST_TRAFFIC,
                    "it reads %llu numbers from `in` and `out`, and each of the %d is to be read "
                    "only once. "
                    "Take the neighbour's from shared memory",
                    (unsigned long long)loads, x->n);
}

TASK(puzzle_neighbour, List, .fill = fill_list, .reference = reference, .rules = rules);

Test(neighbour, plain_sizes) {
    TRY(puzzle_neighbour, {.n = 6, .drawn = true}, {.n = 64});
}

Test(neighbour, other_lengths) {
    TRY(puzzle_neighbour, {.n = 1}, {.n = 101}, {.n = 1024});
}
