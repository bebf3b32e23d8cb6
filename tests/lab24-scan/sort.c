#include "shared/scanning.h"

#include "base/alloc.h"

#include <limits.h>
#include <stdlib.h>

SIGNATURE(Sorting, void, INOUT(unsigned, keys, n), VALUE(size_t, n));

enum { BITS = 32 };

#define REPEATING .variant = true, .note = "on a few values that repeat"

static void fill(Sorting *x) {
    static const unsigned EDGES[] = {UINT_MAX, 0, 1, 1U << 31, INT_MAX};
    fill_values(x->keys, x->n);
    for (size_t i = 0; x->variant && i < x->n; i++)
        x->keys[i] = EDGES[x->keys[i] % 5];
}

static int ascending(const void *first, const void *second) {
    unsigned a = *(const unsigned *)first, b = *(const unsigned *)second;
    return (a > b) - (a < b);
}

static void sort(Sorting *x) {
    qsort(x->keys, x->n, sizeof *x->keys, ascending);
}

/* Splits by `count` bits, from `bit` on. */
static void split_by(Sorting *x, int bit, int step, int count) {
    unsigned *ones = scratch_array(x->n, sizeof *ones);
    for (; count > 0; count--, bit += step) {
        size_t zero_count = 0, one_count = 0;
        for (size_t i = 0; i < x->n; i++)
            *(x->keys[i] >> bit & 1 ? &ones[one_count++] : &x->keys[zero_count++]) = x->keys[i];
        for (size_t i = 0; i < one_count; i++)
            x->keys[zero_count + i] = ones[i];
    }
}

static void sort_wrongly(Sorting *x) {
    split_by(x, BITS - 1, -1, BITS);
    could_be("the bits were taken from the highest down; the last split decides, so it is the top "
             "bit's.");
    for (int count = BITS - 1; count > 0; count--) {
        split_by(x, 0, 1, count);
        could_be(must_format("the keys are sorted by their low %d bits only. Are there passes for "
                             "all 32, and does the last end in `keys`?",
                             count));
    }
}

/* Four passes with 256 counts for each 256 keys read back 4 values a key. The flags of 32 passes
 * are 8 at least. Kernels that store too little for a sort's passes have no such counts. */
static void rules(const Sorting *x) {
    bool has_passes = call_counts().global_store_bytes >= 4 * x->n * sizeof *x->keys;
    require_work_on_the_device(x->n, has_passes ? 5 * x->n : x->n / 2);
}

TASK(radix_sort, Sorting, .fill = fill, .reference = sort, .mistakes = sort_wrongly, .rules = rules,
     .may_download = true);

Test(sort, plain_whole_blocks) {
    TRY(radix_sort, {.n = 8}, {.n = 2048});
}

Test(sort, odd_lengths) {
    TRY(radix_sort, {.n = 0}, {.n = 1}, {.n = 37}, {.n = SHARED_LENGTH + 11},
        {.n = 3000017, .gpu_only = true});
}

Test(sort, equal_keys) {
    TRY(radix_sort, {.n = 1031, REPEATING});
}
