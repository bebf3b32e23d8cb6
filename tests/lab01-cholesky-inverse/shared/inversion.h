/* The cases and the reference that the graders of the inverse use. */
#ifndef INVERSION_H
#define INVERSION_H

#include "grader.h"

/* n, and the order of the first leading minor that is not positive definite, or 0. */
static const Case INVERSION_CASES[] = {
    {PLAIN, {2}},      {PLAIN, {4}},      {PLAIN, {16}},       {PLAIN, {64}},
    {AWKWARD, {1}},    {AWKWARD, {1, 1}}, {AWKWARD, {3, 2}},   {AWKWARD | PROBE, {5}},
    {AWKWARD, {7, 7}}, {AWKWARD, {33}},   {AWKWARD, {41, 23}}, {AWKWARD, {101}},
};

/* Positive definite if k is 0; otherwise the leading minor of order k is the first that is not. */
double *symmetric_matrix(size_t n, size_t k);

typedef struct {
    const double *values;
    double tolerance; /* for each element */
} Inverse;

Inverse inverse_of(const double *a, size_t n);

/* The tolerance is inverse_of()'s, or `most` if that is less. */
void expect_inverse(const Array *a, const Array *inverse, size_t n, double most);
void expect_minor(int result, int k);

typedef int Inversion(const float *a, float *inverse, int n);

/* `routine` is the cuSOLVER routine that must follow potrf. */
void try_inversion(Inversion *invert, const char *name, const char *routine, const int *sizes);

#endif
