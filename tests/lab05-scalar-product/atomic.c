#include "scalar_product.h"
#include "shared/dot.h"

CONTRACT(dot_atomic);
CONTRACT(dot_atomic_float);

static const Case cases[] = {DOT_CASES(DEVICE_DOUBLES), DOT_CASES(DEVICE_FLOATS)};

static void try_atomic(const int *sizes) {
    bool in_float = sizes[3] == DEVICE_FLOATS;
    Dot x = new_dot(sizes, (Storage)sizes[3], true);
    void *v = x.v->pointer, *w = x.w->pointer, *result = x.result->pointer;
    CALL(in_float ? dot_atomic_float(v, w, x.n, result, x.blocks, x.threads)
                  : dot_atomic(v, w, x.n, result, x.blocks, x.threads),
         "dot_atomic%s(v, w, n=%zu, result, blocks=%d, threads=%d)", in_float ? "_float" : "", x.n,
         x.blocks, x.threads);
    expect_dot(x);
    if (rules_apply())
        require_stages(x, BY_ATOMIC);
}

const Task TASK = {CASES(cases), .try_case = try_atomic};
