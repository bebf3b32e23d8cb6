/* What the graders of the four operations share. */
#ifndef APPLY_H
#define APPLY_H

#include "operands.h"
#include "vector_calculator.h"

// clang-format off
#define EACH_OPERATION(flags, ...)                                                                 \
    {flags, {VECTOR_ADD, __VA_ARGS__}}, {flags, {VECTOR_SUB, __VA_ARGS__}},                        \
    {flags, {VECTOR_MUL, __VA_ARGS__}}, {flags, {VECTOR_DIV, __VA_ARGS__}}
// clang-format on

typedef void Apply(VectorOp op, const float *a, const float *b, float *out, size_t n);

/* The sizes are the operation, n, the variant, and three digits that say by how many floats a, b
 * and out are misaligned. */
void try_apply(Apply *apply, const char *name, const int *sizes);

#endif
