#include "legacy.h"

#include "grader.h"

CONTRACT(legacy_negate);

static const Case cases[] = {{PLAIN, {256}}, {AWKWARD, {0}}, {AWKWARD, {1001}}};

static void try_negate(const int *sizes) {
    size_t n = (size_t)sizes[0];
    Array *in = input_array("in", DEVICE_FLOATS, random_values(n), n);
    Array *out = output_array("out", DEVICE_FLOATS, n);
    int blocks = -1;
    CALL(legacy_negate(in->pointer, out->pointer, n, &blocks),
         "legacy_negate(in, out, n=%zu, &blocks)", n);

    double *negatives = new_values(n);
    for (size_t i = 0; i < n; i++)
        negatives[i] = -in->before[i];
    expect((Expectation){.array = out, .values = negatives});
    if (blocks != (sizes[0] + 255) / 256)
        wrong_result("*blocks is %d", blocks);
}

const Task TASK = {CASES(cases), .try_case = try_negate};
