#include "cholesky_inverse.h"
#include "shared/inversion.h"

#include <cuda_runtime_api.h>
#include <string.h>

CONTRACT(spd_inverse_batched);

/* n, count, and whether every third matrix is not positive definite */
static const Case cases[] = {
    {PLAIN, {2, 1}},
    {PLAIN, {8, 4}},
    {PLAIN | LARGE, {16, 32}},
    {PLAIN | LARGE, {32, 8}},
    {PLAIN | LARGE | GPU_ONLY, {32, 2048}},
    {AWKWARD, {4, 0}},
    {AWKWARD | LARGE, {1, 1}},
    {AWKWARD | LARGE, {1, 5, true}},
    {AWKWARD | PROBE, {5, 3}},
    {AWKWARD, {3, 11, true}},
    {AWKWARD | LARGE, {9, 7, true}},
    {AWKWARD | LARGE, {17, 3}},
    {AWKWARD | LARGE, {31, 9, true}},
    {AWKWARD | LARGE, {32, 2, true}},
    {AWKWARD | LARGE, {7, 131, true}},
    {AWKWARD | LARGE | GPU_ONLY, {6, 100003, true}},
};

/* The first failure is at the last pivot, and later ones move up. */
static double *failing_minors(size_t n, size_t count, bool has_failures) {
    double *minors = new_values(count);
    for (size_t i = 1; i < count && has_failures; i += 3)
        minors[i] = (double)(n - i / 3 * 5 % n);
    return minors;
}

/* An unspecified inverse is cleared, and then compared with zeros. */
static void expect_inverses(const Array *a, const Array *inverse, size_t n, const double *minors) {
    size_t each = n * n;
    double *values = new_values(a->count), *tolerances = new_values(a->count);
    for (size_t first = 0; first < a->count; first += each) {
        if (minors[first / each] > 0) {
            cudaMemset((float *)inverse->pointer + first, 0, each * sizeof(float));
            continue;
        }
        Inverse x = inverse_of(a->before + first, n);
        memcpy(values + first, x.values, each * sizeof *values);
        for (size_t i = 0; i < each; i++)
            tolerances[first + i] = x.tolerance;
    }
    expect((Expectation){inverse, values, tolerances, .columns = n,
                         .guesses = {{a->before, "these are the matrices themselves."}}});
}

static void try_batched(const int *sizes) {
    size_t n = (size_t)sizes[0], count = (size_t)sizes[1], each = n * n;
    const double *minors = failing_minors(n, count, sizes[2]);
    double *matrices = new_values(count * each);
    for (size_t i = 0; i < count; i++)
        memcpy(matrices + i * each, symmetric_matrix(n, (size_t)minors[i]),
               each * sizeof *matrices);
    Array *a = input_array("a", DEVICE_FLOATS, matrices, count * each);
    Array *inverse = output_array("inverse", DEVICE_FLOATS, count * each);
    Array *info = output_array("info", DEVICE_INTS, count);
    CALL(spd_inverse_batched(a->pointer, inverse->pointer, info->pointer, sizes[0], sizes[1]),
         "spd_inverse_batched(a, inverse, info, n=%zu, count=%zu)%s", n, count,
         sizes[2] ? " where matrices 1, 4, 7... are not positive definite" : "");
    expect((Expectation){info, minors, .guesses = {{0}}});
    expect_inverses(a, inverse, n, minors);
}

const Task TASK = {CASES(cases), .try_case = try_batched};
