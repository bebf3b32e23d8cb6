/* What the graders of both challenges share. */
#ifndef CHALLENGE_H
#define CHALLENGE_H

#include "product.h"

/* With FAR_APART, A's rows and B's columns differ in size by up to 2⁸⁰. */
enum { SHIFT_A = 1, SHIFT_B = 2, SHIFT_C = 4, FAR_APART = 8 };

// clang-format off
/* n, m, p, variant */
static const Case CHALLENGE_CASES[] = {
    {PLAIN | LARGE, {32, 64, 32}},
    {PLAIN | LARGE, {128, 128, 128}},
    {PLAIN | LARGE | GPU_ONLY, {512, 256, 1024}},
    {PLAIN | LARGE | GPU_ONLY, {2048, 64, 2048}},
    {AWKWARD | LARGE, {1, 1, 1}},
    {AWKWARD | PROBE, {5, 3, 7}},
    {AWKWARD | LARGE, {3, 67, 2}},
    {AWKWARD | LARGE, {8, 16, 8, SHIFT_A | SHIFT_B | SHIFT_C}},
    {AWKWARD | LARGE, {4, 8, 12, SHIFT_B}},
    {AWKWARD | LARGE, {9, 20, 12, FAR_APART}},
    {AWKWARD | LARGE, {33, 35, 17}},
    {AWKWARD | LARGE, {131, 6, 3}},
    {AWKWARD | LARGE, {2, 5, 261}},
    {AWKWARD | LARGE | GPU_ONLY, {32768, 5, 33}},
    {AWKWARD | LARGE | GPU_ONLY, {35, 3, 32768}},
    {AWKWARD | LARGE | GPU_ONLY, {5, 32768, 7}},
    {AWKWARD | LARGE | GPU_ONLY, {257, 509, 383}},
    {AWKWARD | LARGE | GPU_ONLY, {2001, 51, 2036, SHIFT_A}},
    {AWKWARD | LARGE | GPU_ONLY, {2047, 37, 1999}},
};
// clang-format on

typedef void Multiply(const float *a, const float *b, float *c, int n, int m, int p);

/* Returns the number of multiply-adds if the rules for sizes that 128 divides now apply, else 0. */
double try_challenge(Multiply *multiply, const char *name, const int *sizes,
                     size_t extra_roundings);

#endif
