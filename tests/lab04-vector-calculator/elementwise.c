#include "shared/operands.h"
#include "vector_calculator.h"

CONTRACT(vector_apply);

// clang-format off
#define EACH_OPERATION(flags, ...)                                                                 \
    {flags, {VECTOR_ADD, __VA_ARGS__}}, {flags, {VECTOR_SUB, __VA_ARGS__}},                        \
    {flags, {VECTOR_MUL, __VA_ARGS__}}, {flags, {VECTOR_DIV, __VA_ARGS__}}
// clang-format on

/* operation, n, variant */
static const Case cases[] = {
    EACH_OPERATION(PLAIN, 1024),
    {PLAIN | LARGE, {VECTOR_SUB, 8192}},
    {AWKWARD, {VECTOR_ADD, 0}},
    {AWKWARD, {VECTOR_SUB, 1}},
    {AWKWARD, {VECTOR_MUL, 2}},
    EACH_OPERATION(AWKWARD, 7),
    EACH_OPERATION(AWKWARD, SPECIAL_PAIRS, SPECIAL_VALUES),
    EACH_OPERATION(AWKWARD, 262, IN_PLACE),
    EACH_OPERATION(AWKWARD | PROBE, 1025),
    {AWKWARD | LARGE, {VECTOR_DIV, 70001, IN_PLACE}},
    {AWKWARD | LARGE | GPU_ONLY, {VECTOR_SUB, 20000003}},
};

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

static void try_apply(const int *sizes) {
    static const char *const NAMES[] = {"VECTOR_ADD", "VECTOR_SUB", "VECTOR_MUL", "VECTOR_DIV"};
    static const char OTHER[] = "another operation was applied; check each case, and its break.";
    VectorOp op = (VectorOp)sizes[0];
    size_t n = (size_t)sizes[1];
    Array *a = operand("a", n, sizes[2], 1);
    Array *b = operand("b", n, sizes[2], SPECIAL_COUNT);
    Array *out = output_for(a, sizes[2]);
    CALL(vector_apply(op, a->pointer, b->pointer, out->pointer, n),
         "vector_apply(%s, a, b, %s, n=%zu)", NAMES[op], out->name, n);

    Expectation expectation = {out, results_of(op, a, b), .guesses = {{0}}};
    if (n < 10000) { /* a failure is shown on a small case */
        expectation.guesses[0] = (Guess){results_of(op, b, a), "the operands are swapped."};
        for (unsigned other = 1; other < 4; other++)
            expectation.guesses[other] = (Guess){results_of((op + other) % 4, a, b), OTHER};
    }
    expect(expectation);
    if (rules_apply() && n >= 8192)
        require_coalescing();
}

const Task TASK = {CASES(cases), .try_case = try_apply};
