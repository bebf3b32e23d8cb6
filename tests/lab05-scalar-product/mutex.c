#include "scalar_product.h"
#include "shared/dot.h"

CONTRACT(dot_mutex);

static const Case cases[] = {DOT_CASES(DEVICE_DOUBLES)};

static void try_mutex(const int *sizes) {
    Dot x = new_dot(sizes, (Storage)sizes[3], true);
    CALL(dot_mutex(x.v->pointer, x.w->pointer, x.n, x.result->pointer, x.blocks, x.threads),
         "dot_mutex(v, w, n=%zu, result, blocks=%d, threads=%d)", x.n, x.blocks, x.threads);
    expect_dot(x);
    if (rules_apply())
        require_stages(x, BY_LOCK);
}

const Task TASK = {CASES(cases), .try_case = try_mutex};
