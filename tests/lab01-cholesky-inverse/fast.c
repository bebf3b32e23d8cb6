#include "shared/inversion.h"

SIGNATURE(Large, int, IN(float, a, n, n), OUT(float, inverse, n, n), VALUE(int, n));

enum { BLOCKED_SIZE = 300 };

/* The worst-case bound outgrows the elements of a large inverse, which are from 0.001 to 0.1. This
 * is still some hundred times the error of any stable method on these matrices. */
static const double LARGEST_TOLERANCE = 2e-5;

static int with_handles(const float *a, float *inverse, int n) {
    cublasHandle_t blas = NULL;
    cusolverDnHandle_t solver = NULL;
    cublasCreate(&blas);
    cusolverDnCreate(&solver);
    int result = spd_inverse_fast(blas, solver, a, inverse, n);
    cublasDestroy(blas);
    cusolverDnDestroy(solver);
    return result;
}

/* fill_symmetric() would take n³ steps. No element is above 2, so this diagonal dominates. */
static void fill_quickly(float *a, size_t n) {
    for (size_t row = 0; row < n; row++)
        for (size_t column = 0; column <= row; column++)
            a[row * n + column] = column < row ? a[column * n + row] : 2 * (float)n;
}

static void fill(Large *x) {
    if (x->timed)
        fill_quickly(x->a, (size_t)x->n);
    else
        fill_symmetric(x->a, (size_t)x->n, (size_t)x->variant);
}

static void invert_large(Large *x) {
    x->result = x->variant;
    invert_within(x->a, x->inverse, tolerances_of(x->inverse), (size_t)x->n, x->variant,
                  LARGEST_TOLERANCE);
}

static void invert_large_wrongly(Large *x) {
    invert_wrongly(&(Inversion){.a = x->a, .inverse = x->inverse, .n = x->n});
}

static void check(const Large *x) {
    expect_minor(x->result, x->variant);
}

static void rules(const Large *x) {
    bool is_blocked = called_library("mm") || called_library("syrk") || called_library("trsm");
    if (x->n >= BLOCKED_SIZE && !x->variant && !is_blocked)
        avoided_exercise(AT_NO_LINE,
                         "it calls none of cuBLAS's matrix routines; this task asks for an "
                         "inverse in blocks, built on them");
}

TASK(with_handles, Large, .name = "spd_inverse_fast", .fill = fill, .reference = invert_large,
     .mistakes = invert_large_wrongly, .check = check, .rules = rules, .does_arithmetic = true,
     .may_call_libraries = true, .may_download = true);

Test(fast, plain_powers_of_two) {
    TRY(with_handles, {.n = 2}, {.n = 16}, {.n = 128}, {.n = 1024, .gpu_only = true});
}

Test(fast, odd_sizes) {
    TRY(with_handles, {.n = 1}, {.n = 5}, {.n = 33}, {.n = 101}, {.n = BLOCKED_SIZE + 1},
        {.n = 1061, .gpu_only = true});
}

Test(fast, not_positive_definite) {
    TRY(with_handles, {.n = 1, FAILS_AT(1)}, {.n = 7, FAILS_AT(7)}, {.n = 150, FAILS_AT(131)},
        {.n = 700, FAILS_AT(613), .gpu_only = true});
}

Test(fast, rule_speed) {
    TRY(with_handles, {.n = 2048, .timed = true});
}
