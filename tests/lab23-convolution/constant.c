#include "shared/filters.h"

/* A kernel's parameters are constant memory too, and then no device memory holds the filter.
 * What is as large as the image is a copy of that, such as a padded one. */
static void rules(const Filtering *x) {
    if (x->rows * x->cols < SHARED_POINTS)
        return;
    require_parallel_work();
    size_t extra = extra_device_bytes();
    if (call_counts().constant_requests == 0 && extra > 0 &&
        extra < sizeof(float) * x->rows * x->cols)
        missed_rule(AT_MOST_TRAFFIC,
                    "its kernel reads the filter from global memory. Declare an array "
                    "__constant__, and fill it with cudaMemcpyToSymbol");
}

TASK(convolve_constant, Filtering, FILTERING, .rules = rules);

FILTER_TESTS(constant, convolve_constant);

Test(constant, rule_constant_memory) {
    TRY(convolve_constant, {SIZE(128, 128, 1)});
}
