/* The cases and the reference that both graders of the inverse use. */
#ifndef INVERSION_H
#define INVERSION_H

#include "grader.h"

/* n, and the order of the first leading minor that is not positive definite, or 0. */
static const Case INVERSION_CASES[] = {
    {PLAIN, {2}},      {PLAIN, {4}},      {PLAIN, {16}},       {PLAIN, {64}},
    {AWKWARD, {1}},    {AWKWARD, {1, 1}}, {AWKWARD, {3, 2}},   {AWKWARD | PROBE, {5}},
    {AWKWARD, {7, 7}}, {AWKWARD, {33}},   {AWKWARD, {41, 23}}, {AWKWARD, {101}},
};

typedef int Inversion(const float *a, float *inverse, int n);

/* `routine` is the cuSOLVER routine that must follow potrf. */
void try_inversion(Inversion *invert, const char *name, const char *routine, const int *sizes);

#endif
