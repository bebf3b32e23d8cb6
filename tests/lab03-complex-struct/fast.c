#include "complex_struct.h"
#include "grader.h"

#include <math.h>

CONTRACT(complex_multiply);

enum { ORDINARY, IN_PLACE, BEYOND_INT };
enum { SHIFT_A = 1, SHIFT_B = 2, SHIFT_OUT = 4 };
enum { COUNTED_SIZE = 8192 };

/* n, variant, and which arrays start one number after a multiple of 16 */
static const Case cases[] = {
    {PLAIN, {32}},
    {PLAIN, {1024}},
    {PLAIN | LARGE, {COUNTED_SIZE}},
    {AWKWARD, {0}},
    {AWKWARD, {1}},
    {AWKWARD, {1, ORDINARY, SHIFT_A | SHIFT_B | SHIFT_OUT}},
    {AWKWARD, {7}},
    {AWKWARD, {9, IN_PLACE}},
    {AWKWARD, {32, ORDINARY, SHIFT_A}},
    {AWKWARD, {33, ORDINARY, SHIFT_B}},
    {AWKWARD, {34, ORDINARY, SHIFT_OUT}},
    {AWKWARD, {100, IN_PLACE, SHIFT_A | SHIFT_B}},
    {AWKWARD | PROBE, {1025}},
    {AWKWARD | LARGE, {4999, ORDINARY, SHIFT_A | SHIFT_B | SHIFT_OUT}},
    {AWKWARD | LARGE, {35001, IN_PLACE}},
    {AWKWARD | LARGE | GPU_ONLY, {4000037}},
    {AWKWARD | LARGE | GPU_ONLY, {5003, BEYOND_INT}},
};

/* The product, if i times i were `square_of_i`. */
static double *products(const Array *a, const Array *b, double square_of_i) {
    double *values = new_values(a->count);
    for (size_t i = 0; i < a->count; i += 2) {
        const double *x = a->before + i, *y = b->before + i;
        values[i] = x[0] * y[0] + square_of_i * x[1] * y[1];
        values[i + 1] = x[0] * y[1] + x[1] * y[0];
    }
    return values;
}

static void expect_products(const Array *a, const Array *b, const Array *out) {
    double *tolerances = new_values(out->count);
    for (size_t i = 0; i < out->count; i++) /* i ^ 1 is the number's other part */
        tolerances[i] = float_error(8) * (fabs(a->before[i]) + fabs(a->before[i ^ 1])) *
                        (fabs(b->before[i]) + fabs(b->before[i ^ 1]));
    expect((Expectation){out, products(a, b, -1), tolerances, .is_complex = true,
                         .guesses = {{products(a, b, 1), "a sign is wrong: i times i is -1."}}});
}

static Array *factor(const char *name, size_t n, bool is_shifted) {
    misalign_next_array(is_shifted ? sizeof(Complex) : 0);
    return input_array(name, DEVICE_FLOATS, random_values(2 * n), 2 * n);
}

static void try_fast(const int *sizes) {
    size_t n = (size_t)sizes[0];
    size_t length = n + lengthen_next_arrays(sizes[1] == BEYOND_INT ? 3 : 0, sizeof(Complex));
    Array *a = factor("a", n, sizes[2] & SHIFT_A);
    Array *b = factor("b", n, sizes[2] & SHIFT_B);
    a->may_change = sizes[1] == IN_PLACE;
    misalign_next_array(sizes[2] & SHIFT_OUT ? sizeof(Complex) : 0);
    Array *out = a->may_change ? a : output_array("out", DEVICE_FLOATS, 2 * n);
    CALL(complex_multiply(a->pointer, b->pointer, out->pointer, length),
         "complex_multiply(a%s, b%s, %s%s, n=%zu)", a->margin ? "+1" : "", b->margin ? "+1" : "",
         out->name, out->margin ? "+1" : "", length);
    expect_products(a, b, out);
    if (rules_apply() && n >= COUNTED_SIZE)
        require_wide_accesses(sizeof(Complex));
}

const Task TASK = {CASES(cases), .try_case = try_fast};
