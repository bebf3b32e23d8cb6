#include "legacy.h"

#include "grader.h"

#include <math.h>

CONTRACT(legacy_total);

static const Case cases[] = {{PLAIN, {256}}, {AWKWARD, {0}}, {AWKWARD, {1001}}};

static void try_total(const int *sizes) {
    size_t n = (size_t)sizes[0];
    Array *in = input_array("in", DEVICE_FLOATS, random_values(n), n);
    float total = NAN;
    CALL(total = legacy_total(in->pointer, n), "legacy_total(in, n=%zu)", n);

    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += in->before[i];
    if (!(fabs(total - sum) <= float_error(n) * 2 * (double)n))
        wrong_result("it returned %g, not the sum", total);
}

const Task TASK = {CASES(cases), .try_case = try_total};
