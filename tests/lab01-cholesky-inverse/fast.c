#include "cholesky_inverse.h"
#include "library_check.h"
#include "shared/inversion.h"

CONTRACT(spd_inverse_fast);

enum { BLOCKED_SIZE = 300 };

/* The worst-case bound outgrows the elements of a large inverse, which are from 0.001 to 0.1. This
 * is still some hundred times the error of any stable method on these matrices. */
static const double LARGEST_TOLERANCE = 2e-5;

/* n, and the order of the first leading minor that is not positive definite, or 0. */
static const Case cases[] = {
    {PLAIN, {2}},
    {PLAIN, {16}},
    {PLAIN | LARGE, {128}},
    {PLAIN | LARGE | GPU_ONLY, {1024}},
    {AWKWARD, {1}},
    {AWKWARD, {1, 1}},
    {AWKWARD | PROBE, {5}},
    {AWKWARD, {7, 7}},
    {AWKWARD, {33}},
    {AWKWARD | LARGE, {101}},
    {AWKWARD | LARGE, {150, 131}},
    {AWKWARD | LARGE, {BLOCKED_SIZE + 1}},
    {AWKWARD | LARGE | GPU_ONLY, {700, 613}},
    {AWKWARD | LARGE | GPU_ONLY, {1061}},
};

static void try_fast(const int *sizes) {
    /* Made once, since on a GPU that is slow. */
    static cublasHandle_t blas;
    static cusolverDnHandle_t solver;
    if (!blas) {
        CUBLAS_CHECK(cublasCreate(&blas));
        CUSOLVER_CHECK(cusolverDnCreate(&solver));
    }
    size_t n = (size_t)sizes[0];
    int k = sizes[1], result = 0;
    Array *a = input_array("a", DEVICE_FLOATS, symmetric_matrix(n, (size_t)k), n * n);
    Array *inverse = output_array("inverse", DEVICE_FLOATS, n * n);
    CALL(result = spd_inverse_fast(blas, solver, a->pointer, inverse->pointer, sizes[0]),
         "spd_inverse_fast(blas, solver, a, inverse, n=%zu)%s", n,
         k ? " on a matrix that is not positive definite" : "");
    expect_minor(result, k);
    if (k)
        return;
    expect_inverse(a, inverse, n, LARGEST_TOLERANCE);
    bool is_blocked = called_library("mm") || called_library("syrk") || called_library("trsm");
    if (rules_apply() && n >= BLOCKED_SIZE && !is_blocked)
        broken_rule("it calls none of cuBLAS's matrix routines; this task asks for an inverse in "
                    "blocks, built on them");
}

const Task TASK = {CASES(cases), .try_case = try_fast, .may_call_libraries = true};
