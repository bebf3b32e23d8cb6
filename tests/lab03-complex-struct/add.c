#include "complex_struct.h"
#include "grader.h"

CONTRACT(complex_add_scalar);

/* n */
static const Case cases[] = {
    {PLAIN, {32}},
    {PLAIN, {256}},
    {PLAIN, {1024}},
    {AWKWARD, {0}},
    {AWKWARD, {1}},
    {AWKWARD, {3}},
    {AWKWARD, {100}},
    {AWKWARD | PROBE, {1025}},
    {AWKWARD | LARGE, {70001}},
    {AWKWARD | LARGE | GPU_ONLY, {20000003}},
};

static void try_add(const int *sizes) {
    size_t n = (size_t)sizes[0];
    float value = (float)(3 * random_values(1)[0]);
    Array *values = input_array("values", HOST_FLOATS, random_values(2 * n), 2 * n);
    values->may_change = true;
    CALL(complex_add_scalar(values->pointer, n, value),
         "complex_add_scalar(values, n=%zu, value=%g)", n, value);

    double *sums = new_values(2 * n);
    double *truncated = new_values(2 * n);
    for (size_t i = 0; i < 2 * n; i++) {
        sums[i] = (float)values->before[i] + value;
        truncated[i] = (float)values->before[i] + (float)(int)value;
    }
    expect((Expectation){values, sums, .is_complex = true,
                         .guesses = {{truncated, "`value` was truncated to an integer."}}});
}

const Task TASK = {CASES(cases), .try_case = try_add, .takes_host_pointers = true};
