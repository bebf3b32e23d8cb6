#include "shared/inversion.h"

#include <math.h>
#include <string.h>

SIGNATURE(Batch, void, IN(float, a, count *n, n), OUT(float, inverse, count *n, n),
          OUT(int, info, count), VALUE(int, n), VALUE(int, count));

#define SOME_FAIL .variant = true, .note = "where matrices 1, 4, 7... are not positive definite"

/* The first failure is at the last pivot, and later ones move up. */
static int failing_minor(const Batch *x, int matrix) {
    return x->variant && matrix % 3 == 1 ? x->n - matrix / 3 * 5 % x->n : 0;
}

static void fill(Batch *x) {
    for (int i = 0; i < x->count; i++)
        fill_symmetric(x->a + i * x->n * x->n, (size_t)x->n, (size_t)failing_minor(x, i));
}

static void invert_each(Batch *x) {
    for (int i = 0, at = 0; i < x->count; i++, at += x->n * x->n) {
        x->info[i] = failing_minor(x, i);
        invert_within(x->a + at, x->inverse + at, tolerances_of(x->inverse) + at, (size_t)x->n,
                      x->info[i], INFINITY);
    }
}

static void copy_each(Batch *x) {
    memcpy(x->inverse, x->a, (size_t)(x->count * x->n * x->n) * sizeof *x->a);
    could_be("these are the matrices themselves.");
}

static void rules(const Batch *x) {
    if (x->count >= 4096)
        require_parallel_work();
}

TASK(spd_inverse_batched, Batch, .fill = fill, .reference = invert_each, .mistakes = copy_each,
     .rules = rules, .does_arithmetic = true);

#define SIZES(size, matrices) .n = (size), .count = (matrices)

Test(batched, plain_powers_of_two) {
    TRY(spd_inverse_batched, {SIZES(2, 1)}, {SIZES(8, 4)}, {SIZES(16, 32)}, {SIZES(32, 8)},
        {SIZES(32, 2048), .gpu_only = true});
}

Test(batched, odd_sizes) {
    TRY(spd_inverse_batched, {SIZES(4, 0)}, {SIZES(1, 1)}, {SIZES(17, 3)}, {SIZES(5, 3)},
        {SIZES(3, 4099)});
}

Test(batched, not_positive_definite) {
    TRY(spd_inverse_batched, {SIZES(1, 5), SOME_FAIL}, {SIZES(3, 11), SOME_FAIL},
        {SIZES(9, 7), SOME_FAIL}, {SIZES(31, 9), SOME_FAIL}, {SIZES(32, 2), SOME_FAIL},
        {SIZES(7, 131), SOME_FAIL}, {SIZES(6, 100003), SOME_FAIL, .gpu_only = true});
}

Test(batched, rule_speed) {
    TRY(spd_inverse_batched, {SIZES(16, 16384), .timed = true});
}
