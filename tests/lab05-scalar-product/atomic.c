#include "shared/dot.h"

SIGNATURE(FloatDot, void, VECTORS, OUT(float, result), GRID);

/* A float total rounds each block's share, and each sum. */
static void dot_in_float(FloatDot *x) {
    Sum sum = sum_of_products(x->v, x->w, x->n);
    *x->result = (float)sum.value;
    *tolerances_of(x->result) =
        (2 * double_error(x->n + 1) + float_error((size_t)x->blocks + 2)) * sum.size;
}

static void rules(const Dot *x) {
    require_stages(x->n, x->blocks, x->threads, BY_ATOMIC);
}

static void rules_in_float(const FloatDot *x) {
    require_stages(x->n, x->blocks, x->threads, BY_ATOMIC);
}

TASK(dot_atomic, Dot, .reference = dot, .mistakes = dot_wrongly, .rules = rules,
     .does_arithmetic = true);
TASK(dot_atomic_float, FloatDot, .reference = dot_in_float, .rules = rules_in_float,
     .does_arithmetic = true);

#define TRY_BOTH(...)                                                                              \
    TRY(dot_atomic, __VA_ARGS__);                                                                  \
    TRY(dot_atomic_float, __VA_ARGS__)

Test(atomic, plain_in_double) {
    TRY(dot_atomic, WHOLE_ROUNDS);
}

Test(atomic, plain_in_float) {
    TRY(dot_atomic_float, WHOLE_ROUNDS);
}

Test(atomic, few_terms) {
    TRY_BOTH(FEW_TERMS);
}

Test(atomic, odd_blocks) {
    TRY_BOTH(ODD_BLOCKS, LARGE_BLOCKS);
}

Test(atomic, rule_any_length) {
    TRY_BOTH(ANY_LENGTH);
}
