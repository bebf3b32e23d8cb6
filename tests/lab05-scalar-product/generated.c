#include "scalar_product.h"
#include "shared/dot.h"

CONTRACT(dot_generated);

/* n, blocks, threads. A term costs a warp some 20,000 instructions, so these are small. */
static const Case cases[] = {
    {PLAIN, {64, 2, 32}},
    {PLAIN | LARGE, {512, 2, 64}},
    {AWKWARD, {0, 2, 32}},
    {AWKWARD | LARGE, {1, 1, 1}},
    {AWKWARD | PROBE, {11, 3, 3}},
    {AWKWARD | LARGE, {37, 3, 3}},
    {AWKWARD | LARGE, {101, 2, 33}},
    {AWKWARD | LARGE, {70, 2, 1000}},
    {AWKWARD | LARGE | GPU_ONLY, {1000003, 256, 100}},
};

enum {
    ROUNDINGS_IN_A_TERM = 32,
    FEWEST_FLOPS_IN_A_TERM = 800, /* 400 Newton steps, at no less than two flops each */
};

static void try_generated(const int *sizes) {
    Dot x = new_dot(sizes, DEVICE_DOUBLES, false);
    CALL(dot_generated(x.n, x.result->pointer, x.blocks, x.threads),
         "dot_generated(n=%zu, result, blocks=%d, threads=%d)", x.n, x.blocks, x.threads);

    double n = (double)x.n;
    double sum = x.n ? n * (n - 1) / 2 : 0;
    double one_too_many = sum + n;
    double tolerance = double_error(x.n + ROUNDINGS_IN_A_TERM) * sum;
    expect(
        (Expectation){x.result, &sum, &tolerance,
                      .guesses = {{&one_too_many, "the terms run to i = n; the last is n - 1."}}});
    if (!rules_apply())
        return;
    require_stages(x, BY_ATOMIC | BY_LOCK);
    if (x.n > 1 && call_counts().flops < (x.n - 1) * FEWEST_FLOPS_IN_A_TERM)
        broken_rule(
            "the terms are not computed as series_v(i) * series_w(i): the kernel does far too "
            "little arithmetic");
}

const Task TASK = {CASES(cases), .try_case = try_generated};
