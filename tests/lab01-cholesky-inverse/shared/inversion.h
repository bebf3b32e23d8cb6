/* The matrices and the reference that the graders of the inverse share. */
#ifndef INVERSION_H
#define INVERSION_H

#include "cholesky_inverse.h"
#include "suite.h"

/* Positive definite if k is 0; otherwise the leading minor of order k is the first that is not. */
void fill_symmetric(float *a, size_t n, size_t k);

/* For such a matrix. Each tolerance is at most `most`, or infinite if k is not 0. */
void invert_within(const float *a, float *inverse, double *tolerances, size_t n, int k,
                   double most);

/* A case's `variant` is its k. */
#define FAILS_AT(k) .variant = (k), .note = "on a matrix that is not positive definite"

SIGNATURE(Inversion, int, HOST_IN(float, a, n, n), HOST_OUT(float, inverse, n, n), VALUE(int, n));

void fill_matrix(Inversion *x);
void invert(Inversion *x);
void invert_wrongly(Inversion *x);
void expect_minor(int result, int k);

/* `routine` is the cuSOLVER routine that must follow potrf. */
void check_routines(const Inversion *x, const char *routine);
void require_routines(const Inversion *x, const char *routine);

#define INVERSION                                                                                  \
    .fill = fill_matrix, .reference = invert, .mistakes = invert_wrongly, .does_arithmetic = true, \
    .may_call_libraries = true

// clang-format off
#define EVEN_SIZES {.n = 2}, {.n = 4}, {.n = 16}, {.n = 64}
#define ODD_SIZES {.n = 1}, {.n = 33}, {.n = 101}, {.n = 5}
#define INDEFINITE {.n = 1, FAILS_AT(1)}, {.n = 3, FAILS_AT(2)}, {.n = 7, FAILS_AT(7)}, {.n = 41, FAILS_AT(23)}
// clang-format on

#endif
