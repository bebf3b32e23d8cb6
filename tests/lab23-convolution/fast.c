#include "shared/filters.h"

static void rules(const Filtering *x) {
    if (x->rows * x->cols >= SHARED_POINTS)
        require_parallel_work();
}

TASK(convolve_fast, Filtering, FILTERING, .rules = rules);

FILTER_TESTS(fast, convolve_fast);

Test(fast, aligned_rows, .description = "widths that 4 divides, and tiles do not") {
    TRY(convolve_fast, {SIZE(1, 4, 3)}, {SIZE(7, 12, 0)}, {SIZE(37, 132, 1)}, {SIZE(35, 140, 3)},
        {SIZE(9, 20, 4)}, {SIZE(9, 20, 7)}, {SIZE(67, 260, 2)},
        {SIZE(1031, 1540, 3), .gpu_only = true});
}

Test(fast, misaligned_pointers) {
    TRY(convolve_fast, {SIZE(9, 16, 1), .shifts = {1, 0}}, {SIZE(9, 16, 3), .shifts = {0, 2}});
}

Test(fast, rule_speed) {
    TRY(convolve_fast, {SIZE(2048, 4096, 3), .timed = true});
}
