#include "inversion.h"

#include <math.h>
#include <string.h>

static double *new_values(size_t count) {
    return scratch_array(count, sizeof(double));
}

static double *in_double(const float *values, size_t count) {
    double *wide = new_values(count);
    for (size_t i = 0; i < count; i++)
        wide[i] = values[i];
    return wide;
}

/* L·Lᵀ for a dense L whose diagonal dominates, so the matrix is well conditioned. Counting the k-th
 * diagonal entry of L as imaginary makes the minor of order k the first that is not positive
 * definite, by a wide margin, and for k > 1 with no negative entry on the diagonal to show it. */
void fill_symmetric(float *a, size_t n, size_t k) {
    double *factor = in_double(a, n * n);
    for (size_t i = 0; i < n * n; i++)
        factor[i] = i / n == i % n ? 3 + fabs(factor[i]) : factor[i] / sqrt((double)n);
    for (size_t row = 0; row < n; row++)
        for (size_t column = 0; column <= row; column++) {
            double sum = 0;
            for (size_t j = 0; j < column; j++)
                sum += factor[row * n + j] * factor[column * n + j];
            double last = factor[row * n + column] * factor[column * n + column];
            bool is_spoilt = row == column && row + 1 == k;
            sum = !is_spoilt ? sum + last : k == 1 ? -last : sum / 2;
            a[row * n + column] = a[column * n + row] = (float)sum;
        }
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

static void narrow(float *to, const double *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = (float)from[i];
}

/* A Cholesky solve has a backward error of 3n + 1 roundings, which the condition number magnifies.
 */
void invert_within(const float *a, float *inverse, double *tolerances, size_t n, int k,
                   double most) {
    const double *matrix = in_double(a, n * n), *x = reference_inverse(matrix, n);
    double condition = row_norm(matrix, n) * row_norm(x, n);
    double tolerance = fmin(float_error(3 * n + 5) * condition * row_norm(x, n), most);
    narrow(inverse, x, n * n);
    for (size_t i = 0; i < n * n; i++)
        tolerances[i] = k ? INFINITY : tolerance;
}

void fill_matrix(Inversion *x) {
    fill_symmetric(x->a, (size_t)x->n, (size_t)x->variant);
}

void invert(Inversion *x) {
    x->result = x->variant;
    invert_within(x->a, x->inverse, tolerances_of(x->inverse), (size_t)x->n, x->variant, INFINITY);
}

void invert_wrongly(Inversion *x) {
    size_t n = (size_t)x->n;
    memcpy(x->inverse, x->a, n * n * sizeof *x->a);
    could_be(
        "these are the matrix's own values: copy the result back, and mirror the triangle that "
        "was computed, not the other.");
    for (size_t i = 0; i < n; i++)
        x->inverse[i * n + i] = 1;
    could_be("these are the identity's values: solve for all n columns, and copy the result back.");
    narrow(x->inverse, reference_inverse(from_other_triangle(in_double(x->a, n * n), n), n), n * n);
    could_be(
        "potrf wrote one triangle and the next call read the other: give both the same fill mode.");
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

void check_routines(const Inversion *x, const char *routine) {
    if (called_library(routine) && !called_library("potrf"))
        wrong_result(
            "it calls %s but not potrf; %s starts from the Cholesky factor, not from the matrix",
            routine, routine);
    expect_minor(x->result, x->variant);
}

void require_routines(const Inversion *x, const char *routine) {
    if (x->n > 1 && !x->variant && !(called_library("potrf") && called_library(routine)))
        avoided_exercise(AT_NO_LINE,
                         "this task is to call cuSOLVER's potrf and then %s, and it never calls %s",
                         routine, called_library("potrf") ? routine : "potrf");
}
