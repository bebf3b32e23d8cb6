#include "apply.h"

static double *results_of(VectorOp op, const Array *a, const Array *b) {
    double *results = new_values(a->count);
    for (size_t i = 0; i < a->count; i++) {
        float x = (float)a->before[i];
        float y = (float)b->before[i];
        results[i] = op == VECTOR_ADD   ? x + y
                     : op == VECTOR_SUB ? x - y
                     : op == VECTOR_MUL ? x * y
                                        : x / y;
    }
    return results;
}

void try_apply(Apply *apply, const char *name, const int *sizes) {
    static const char *const NAMES[] = {"VECTOR_ADD", "VECTOR_SUB", "VECTOR_MUL", "VECTOR_DIV"};
    static const char OTHER[] = "another operation was applied; check each case, and its break.";
    VectorOp op = (VectorOp)sizes[0];
    size_t n = (size_t)sizes[1];
    size_t length = n + lengthen_next_arrays(sizes[2] == BEYOND_INT ? 3 : 0, sizeof(float));
    size_t shifts = (size_t)sizes[3];
    misalign_next_array(shifts / 100 * sizeof(float));
    Array *a = operand("a", n, sizes[2], 1);
    misalign_next_array(shifts / 10 % 10 * sizeof(float));
    Array *b = operand("b", n, sizes[2], SPECIAL_COUNT);
    misalign_next_array(shifts % 10 * sizeof(float));
    Array *out = output_for(a, sizes[2]);
    CALL(apply(op, a->pointer, b->pointer, out->pointer, length), "%s(%s, a%s, b%s, %s%s, n=%zu)%s",
         name, NAMES[op], shift_of(a), shift_of(b), out->name, shift_of(out), length,
         variant_note(sizes[2]));

    Expectation expectation = {out, results_of(op, a, b), .guesses = {{0}}};
    if (n < 10000) { /* a failure is shown on a small case */
        expectation.guesses[0] = (Guess){results_of(op, b, a), "the operands are swapped."};
        for (unsigned other = 1; other < 4; other++)
            expectation.guesses[other] = (Guess){results_of((op + other) % 4, a, b), OTHER};
    }
    expect(expectation);
}
