#include "reference.h"

#include "buffers.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Where Cholesky's method stops on A with its diagonal multiplied by `weight`, or n + 1. */
static int first_bad_minor(const Matrix *a, double weight) {
    size_t n = (size_t)a->n, row = 0;
    double *factor = host_array(n * n, sizeof(double));
    for (; row < n; row++) {
        double pivot = weight * a->values[row * n + row];
        for (size_t col = 0; col < row; col++) {
            double sum = a->values[row * n + col];
            for (size_t k = 0; k < col; k++)
                sum -= factor[row * n + k] * factor[col * n + k];
            factor[row * n + col] = sum / factor[col * n + col];
            pivot -= factor[row * n + col] * factor[row * n + col];
        }
        if (!(pivot > 0))
            break;
        factor[row * n + row] = sqrt(pivot);
    }
    free(factor);
    return (int)row + 1;
}

Breakdown reference_breakdown(const Matrix *a) {
    if (!a->path)
        return (Breakdown){a->n + 1, a->n + 1}; /* the program's own are safely definite */
    /* Rounding in float does no more than a change of the diagonal by this fraction could. */
    double slack = (double)a->n * (a->n + 1) * FLT_EPSILON;
    return (Breakdown){first_bad_minor(a, 1 - slack), first_bad_minor(a, 1 + slack)};
}

/* Unlike fmax(), this keeps a NaN. */
static double worse(double a, double b) {
    return isnan(a) || a > b ? a : b;
}

/* The 1-norm: the largest sum of magnitudes in a column. */
static double norm(const float *matrix, size_t n) {
    double largest = 0;
    for (size_t col = 0; col < n; col++) {
        double sum = 0;
        for (size_t row = 0; row < n; row++)
            sum += fabsf(matrix[row * n + col]);
        largest = worse(largest, sum);
    }
    return largest;
}

/* The 1-norm of the mean of columns `first` to `last` of A·X − I. */
static double column_residual(const Matrix *a, const float *x, size_t first, size_t last) {
    size_t n = (size_t)a->n;
    double *column = host_array(n, sizeof(double));
    for (size_t row = 0; row < n; row++) {
        column[row] = 0;
        for (size_t col = first; col <= last; col++)
            column[row] += x[row * n + col];
    }
    double total = 0;
    for (size_t row = 0; row < n; row++) {
        double sum = row >= first && row <= last ? -1 : 0;
        for (size_t k = 0; k < n; k++)
            sum += a->values[row * n + k] * column[k];
        total += fabs(sum);
    }
    free(column);
    return total / (double)(last - first + 1);
}

/* The 1-norm of A·X − I. A column costs n² on the host, so of a large matrix this takes a sample of
 * columns, and the mean of them all as a checksum. */
static double residual(const Matrix *a, const float *x) {
    size_t n = (size_t)a->n, step = n <= 512 ? 1 : n / 16;
    double largest = worse(column_residual(a, x, 0, n - 1), column_residual(a, x, n - 1, n - 1));
    for (size_t col = 0; col < n; col += step)
        largest = worse(largest, column_residual(a, x, col, col));
    return largest;
}

bool reference_check_inverse(const Matrix *a, const float *inverse) {
    double found = residual(a, inverse);
    double condition = norm(a->values, (size_t)a->n) * norm(inverse, (size_t)a->n);
    /* The bound of LAPACK's own tests: 30·n·u·‖A‖·‖X‖, where u is half of FLT_EPSILON. */
    double allowed = 15.0 * a->n * FLT_EPSILON * condition;
    printf("  residual |A*X - I| = %.3g, condition number %.3g\n", found, condition);

    if (!isfinite(found) || found > allowed)
        printf("  WRONG: rounding explains a residual of at most %.3g\n", allowed);
    else if (found >= 1)
        printf("  UNUSABLE: the matrix is too ill-conditioned to invert in float\n");
    else
        printf("  right: rounding explains a residual of up to %.3g\n", allowed);
    return found <= allowed && found < 1;
}
