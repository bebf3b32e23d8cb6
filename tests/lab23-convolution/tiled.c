#include "shared/filters.h"

static void rules(const Filtering *x) {
    if (x->rows * x->cols < SHARED_POINTS)
        return;
    require_parallel_work();
    if (call_counts().shared_load_requests == 0)
        avoided_exercise(AT_LAUNCH, "it reads nothing from shared memory; in this task a block "
                                    "loads its tile and the halo there, and works from that");
    require_loads_at_most(4, (size_t)x->rows * x->cols, "pixel",
                          "Load each pixel of the tile and its halo once, and keep the filter out "
                          "of global memory. A small tile is mostly halo");
}

TASK(convolve_tiled, Filtering, FILTERING, .rules = rules);

FILTER_TESTS(tiled, convolve_tiled);

Test(tiled, rule_few_loads) {
    TRY(convolve_tiled, {SIZE(128, 128, 3)});
}
