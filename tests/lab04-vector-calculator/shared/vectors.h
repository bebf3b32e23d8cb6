/* What this lab's graders and its benchmark share. */
#ifndef VECTORS_H
#define VECTORS_H

#include "suite.h"
#include "vector_calculator.h"

#include <float.h>
#include <math.h>

enum { SPECIAL_COUNT = 7, SPECIAL_PAIRS = SPECIAL_COUNT * SPECIAL_COUNT };

#define SPECIAL_VALUES .variant = true, .note = "on zeros, infinities and NaN"

/* Each value stands `repeat` times in a row, so that two vectors can meet in every pairing. */
static inline void fill_with_special_values(float *vector, size_t n, size_t repeat) {
    static const float SPECIAL[SPECIAL_COUNT] = {0, 1, -3, INFINITY, FLT_MAX, FLT_MIN / 4, NAN};
    for (size_t i = 0; i < n; i++)
        vector[i] = SPECIAL[i / repeat % SPECIAL_COUNT];
}

SIGNATURE(Applying, void, ENUM(VectorOp, op, VECTOR_ADD, VECTOR_SUB, VECTOR_MUL, VECTOR_DIV),
          IN(float, a, n), IN(float, b, n), OUT(float, out, n), VALUE(size_t, n));

// clang-format off
#define EACH_OPERATION(...)                                                                        \
    {.op = VECTOR_ADD, __VA_ARGS__}, {.op = VECTOR_SUB, __VA_ARGS__},                              \
    {.op = VECTOR_MUL, __VA_ARGS__}, {.op = VECTOR_DIV, __VA_ARGS__}
// clang-format on

static inline void fill_operands(Applying *x) {
    if (x->variant) {
        fill_with_special_values(x->a, x->n, 1);
        fill_with_special_values(x->b, x->n, SPECIAL_COUNT);
    }
}

static inline void apply(Applying *x) {
    for (size_t i = 0; i < x->n; i++)
        x->out[i] = x->op == VECTOR_ADD   ? x->a[i] + x->b[i]
                    : x->op == VECTOR_SUB ? x->a[i] - x->b[i]
                    : x->op == VECTOR_MUL ? x->a[i] * x->b[i]
                                          : x->a[i] / x->b[i];
}

static inline void apply_wrongly(Applying *x) {
    apply(&(Applying){.op = x->op, .a = x->b, .b = x->a, .out = x->out, .n = x->n});
    could_be("the operands are swapped.");
    for (x->op = VECTOR_ADD; x->op <= VECTOR_DIV; x->op++) {
        apply(x);
        could_be("another operation was applied; check each case, and its break.");
    }
}

#define APPLYING                                                                                   \
    .fill = fill_operands, .reference = apply, .mistakes = apply_wrongly, .does_arithmetic = true

SIGNATURE(Scaling, void, VALUE(float, factor), IN(float, a, n), OUT(float, out, n),
          VALUE(size_t, n), VALUE(int, blocks), VALUE(int, threads));

static inline void scale(Scaling *x) {
    for (size_t i = 0; i < x->n; i++)
        x->out[i] = x->factor * x->a[i];
}

/* The contract's: from this length on, many threads in many blocks share the work. */
enum { SHARED_LENGTH = 65536 };

#endif
