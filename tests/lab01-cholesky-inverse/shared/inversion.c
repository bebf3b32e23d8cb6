#include "inversion.h"

#include <math.h>
#include <string.h>

/* L·Lᵀ for a dense L whose diagonal dominates, so the matrix is well conditioned. Counting the k-th
 * diagonal entry of L as imaginary makes the minor of order k the first that is not positive
 * definite, by a wide margin, and for k > 1 with no negative entry on the diagonal to show it. */
double *symmetric_matrix(size_t n, size_t k) {
    double *factor = random_values(n * n);
    for (size_t i = 0; i < n * n; i++)
        factor[i] = i / n == i % n ? 3 + fabs(factor[i]) : factor[i] / sqrt((double)n);
    double *a = new_values(n * n);
    for (size_t row = 0; row < n; row++)
        for (size_t column = 0; column <= row; column++) {
            double sum = 0;
            for (size_t j = 0; j < column; j++)
                sum += factor[row * n + j] * factor[column * n + j];
            double last = factor[row * n + column] * factor[column * n + column];
            bool is_spoilt = row == column && row + 1 == k;
            sum = !is_spoilt ? sum + last : k == 1 ? -last : sum / 2;
            a[row * n + column] = a[column * n + row] = sum;
        }
    return a;
}

/* Gauss-Jordan in place, which a positive-definite matrix allows without pivoting. */
static double *reference_inverse(const double *a, size_t n) {
    double *x = memcpy(new_values(n * n), a, n * n * sizeof *a);
    for (size_t pivot = 0; pivot < n; pivot++) {
        double *pivot_row = x + pivot * n;
        double scale = 1 / pivot_row[pivot];
        pivot_row[pivot] = 1;
        for (size_t column = 0; column < n; column++)
            pivot_row[column] *= scale;
        for (double *row = x; row < x + n * n; row += n) {
            if (row == pivot_row)
                continue;
            double multiple = row[pivot];
            row[pivot] = 0;
            for (size_t column = 0; column < n; column++)
                row[column] -= multiple * pivot_row[column];
        }
    }
    return x;
}

static double row_norm(const double *matrix, size_t n) {
    double largest = 0;
    for (size_t row = 0; row < n; row++) {
        double sum = 0;
        for (size_t column = 0; column < n; column++)
            sum += fabs(matrix[row * n + column]);
        largest = fmax(largest, sum);
    }
    return largest;
}

/* potrf leaves A's own entries in the triangle that it is not asked for. Taken as the factor, with
 * the true one's diagonal, that triangle stands for this matrix. */
static double *from_other_triangle(const double *a, size_t n) {
    double *factor = new_values(n * n);
    double *mixed = new_values(n * n);
    double *product = new_values(n * n);
    for (size_t row = 0; row < n; row++)
        for (size_t column = 0; column <= row; column++) {
            size_t at = row * n + column;
            double rest = a[at];
            for (size_t j = 0; j < column; j++)
                rest -= factor[row * n + j] * factor[column * n + j];
            factor[at] = row == column ? sqrt(rest) : rest / factor[column * n + column];
            mixed[at] = row == column ? factor[at] : a[at];
            for (size_t j = 0; j <= column; j++)
                product[at] += mixed[row * n + j] * mixed[column * n + j];
            product[column * n + row] = product[at];
        }
    return product;
}

/* A Cholesky solve has a backward error of 3n + 1 roundings, which the condition number magnifies.
 */
static double tolerance_for(const double *a, const double *x, size_t n) {
    double condition = row_norm(a, n) * row_norm(x, n);
    return float_error(3 * n + 4) * condition * row_norm(x, n);
}

Inverse inverse_of(const double *a, size_t n) {
    const double *x = reference_inverse(a, n);
    return (Inverse){x, tolerance_for(a, x, n)};
}

void expect_inverse(const Array *a, const Array *inverse, size_t n, double most) {
    Inverse x = inverse_of(a->before, n);
    double *tolerances = new_values(n * n);
    double *identity = new_values(n * n);
    for (size_t i = 0; i < n * n; i++) {
        tolerances[i] = fmin(x.tolerance, most);
        identity[i] = i / n == i % n;
    }
    Expectation expectation = {inverse, x.values, tolerances, .columns = n};
    expectation.guesses[0] =
        (Guess){a->before, "these are the matrix's own values: copy the result back, and mirror "
                           "the triangle that was computed, not the other."};
    expectation.guesses[1] = (Guess){
        identity,
        "these are the identity's values: solve for all n columns, and copy the result back."};
    if (n < 10) /* a failure is shown on a small case */
        expectation.guesses[2] = (Guess){reference_inverse(from_other_triangle(a->before, n), n),
                                         "potrf wrote one triangle and the next call read the "
                                         "other: give both the same fill mode."};
    expect(expectation);
}

void expect_minor(int result, int k) {
    if (result != k && k)
        wrong_result(
            "it returned %d, and should return %d, the order of the first leading minor that "
            "is not positive definite. potrf leaves that in devInfo, on the device; read it "
            "before another call overwrites it",
            result, k);
    else if (result != k)
        wrong_result("it returned %d for a positive-definite matrix, and should return 0", result);
}

void try_inversion(Inversion *invert, const char *name, const char *routine, const int *sizes) {
    size_t n = (size_t)sizes[0];
    int k = sizes[1];
    Array *a = input_array("a", HOST_FLOATS, symmetric_matrix(n, (size_t)k), n * n);
    Array *inverse = output_array("inverse", HOST_FLOATS, n * n);
    int result = 0;
    CALL(result = invert(a->pointer, inverse->pointer, sizes[0]), "%s(a, inverse, n=%zu)%s", name,
         n, k ? " on a matrix that is not positive definite" : "");
    if (called_library(routine) && !called_library("potrf"))
        wrong_result(
            "it calls %s but not potrf; %s starts from the Cholesky factor, not from the matrix",
            routine, routine);
    expect_minor(result, k);
    if (k)
        return;
    expect_inverse(a, inverse, n, INFINITY);
    if (rules_apply() && n > 1 && !(called_library("potrf") && called_library(routine)))
        broken_rule("this task is to call cuSOLVER's potrf and then %s, and it never calls %s",
                    routine, called_library("potrf") ? routine : "potrf");
}
