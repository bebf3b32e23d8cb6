#include "shared/scanning.h"

#include <limits.h>
#include <math.h>

SIGNATURE(Compacting, size_t, IN(int, in, n), OUT(int, out, n), VALUE(size_t, n));

enum { MIXED, ALL_KEPT, NONE_KEPT };

static void fill(Compacting *x) {
    static const int EDGES[] = {0, 1, -1, INT_MAX, INT_MIN};
    for (size_t i = 0; i < x->n; i++) {
        int size = 1 + (int)(random_bits() % (x->n < 10 ? 9 : INT_MAX));
        if (x->variant != MIXED)
            x->in[i] = x->variant == ALL_KEPT ? size : 1 - size;
        else
            x->in[i] = i % 7 == 3 ? EDGES[i / 7 % 5] : random_bits() % 2 ? size : -size;
    }
}

static void keep_above(Compacting *x, int limit) {
    for (size_t i = 0; i < x->n; i++)
        if (x->in[i] > limit)
            x->out[x->result++] = x->in[i];
}

static void compact(Compacting *x) {
    keep_above(x, 0);
    for (size_t i = x->result; i < x->n; i++)
        *tolerances_of(&x->out[i]) = INFINITY;
}

/* The count alone tells these mistakes, and sums tell the right values in a wrong order. */
static void check(const Compacting *x) {
    size_t kept = 0, zeros = 0, misplaced = 0;
    uint64_t difference = 0;
    for (size_t i = 0; i < x->n; i++) {
        zeros += x->in[i] == 0;
        if (x->in[i] <= 0)
            continue;
        misplaced += x->out[kept] != x->in[i];
        difference += (uint64_t)x->out[kept++] - (uint64_t)x->in[i];
    }
    if (zeros > 0 && x->result == kept + zeros)
        wrong_result("it returns %zu, not %zu, as if zeros were kept too", x->result, kept);
    else if (x->result + 1 == kept && x->in[x->n - 1] > 0)
        wrong_result(
            "it returns %zu, not %zu. The last place of an exclusive scan leaves out the last flag",
            x->result, kept);
    else if (x->result == kept && misplaced > 0 && difference == 0)
        wrong_result("the right values were kept, but not in their order. A place must come from "
                     "the values before it, and not from which thread is first");
}

static void rules(const Compacting *x) {
    require_work_on_the_device(x->n, x->n / 2);
}

TASK(compact_positive, Compacting, .fill = fill, .reference = compact, .check = check,
     .rules = rules, .may_download = true);

Test(compact, plain_whole_blocks) {
    TRY(compact_positive, {.n = 8}, {.n = 8192}, {.n = 32768});
}

Test(compact, odd_lengths) {
    TRY(compact_positive, {.n = 0}, {.n = 5}, {.n = 1025}, {.n = 70001},
        {.n = 20000003, .gpu_only = true});
}

Test(compact, all_or_none) {
    TRY(compact_positive, {.n = 1, .variant = ALL_KEPT, .note = "all positive"},
        {.n = 300, .variant = NONE_KEPT, .note = "none positive"},
        {.n = 2051, .variant = ALL_KEPT, .note = "all positive"});
}
