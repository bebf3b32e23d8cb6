/* What the host knows, in double, about a matrix and its inverse. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "matrix.h"

#include <stdbool.h>

/* The orders of leading minor at which a float factorisation may rightly stop, with n + 1 for "it
 * does not stop". The two differ when rounding can decide the matter. */
typedef struct {
    int earliest, latest;
} Breakdown;

Breakdown reference_breakdown(const Matrix *a);

/* Prints the residual and the condition number, and returns whether `inverse` is right. */
bool reference_check_inverse(const Matrix *a, const float *inverse);

#endif
