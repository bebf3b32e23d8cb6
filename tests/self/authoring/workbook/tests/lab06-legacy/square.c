#include "legacy.h"

#include "grader.h"

CONTRACT(legacy_square);

/* n */
static const Case cases[] = {
    {PLAIN, {256}},            /* whole blocks */
    {PLAIN | LARGE, {8192}},   /* enough to judge coalescing by */
    {AWKWARD, {0}},            /* nothing to launch */
    {AWKWARD, {1}},            /* idle threads */
    {AWKWARD | PROBE, {1001}}, /* a last block that is not full */
};

static void try_square(const int *sizes) {
    size_t n = (size_t)sizes[0];
    Array *in = input_array("in", DEVICE_FLOATS, random_values(n), n);
    Array *out = output_array("out", DEVICE_FLOATS, n);
    CALL(legacy_square(in->pointer, out->pointer, n), /* shown as: */
         "legacy_square(in, out, n=%zu)", n);

    double *squares = new_values(n);
    double *tolerances = new_values(n);
    for (size_t i = 0; i < n; i++) {
        squares[i] = in->before[i] * in->before[i];
        tolerances[i] = float_error(1) * squares[i];
    }
    Guess copied = {in->before, "the elements are copied, but not squared."};
    expect((Expectation){out, squares, tolerances, .guesses = {copied}});
    if (rules_apply() && n >= 8192)
        require_coalescing();
}

const Task TASK = {CASES(cases), .try_case = try_square};
