#include "matmul.h"
#include "shared/product.h"

CONTRACT(matmul_tiled);

/* n, m, p. Every tile size that is a power of two divides the plain ones up to 32. */
static const Case cases[] = {
    {PLAIN, {32, 64, 32}},
    {PLAIN | LARGE, {64, 32, 96}},
    {PLAIN | LARGE, {128, 128, 128}},
    {PLAIN | LARGE | GPU_ONLY, {512, 256, 1024}},
    {AWKWARD, {1, 1, 1}},
    {AWKWARD | PROBE, {5, 3, 7}},
    {AWKWARD, {3, 131, 2}},
    {AWKWARD | LARGE, {32, 19, 32}},
    {AWKWARD, {33, 35, 17}},
    {AWKWARD | LARGE, {13, 67, 70}},
    {AWKWARD | LARGE, {131, 6, 3}},
    {AWKWARD | LARGE, {2, 5, 261}},
    {AWKWARD | LARGE | GPU_ONLY, {32768, 5, 33}},
    {AWKWARD | LARGE | GPU_ONLY, {35, 3, 32768}},
    {AWKWARD | LARGE | GPU_ONLY, {257, 509, 383}},
};

static void require_less_traffic(Product product) {
    SimCounts counts = call_counts();
    double naive_bytes = 2.0 * (double)(product.n * product.m * product.p) * sizeof(float);
    double loaded = (double)counts.global_load_bytes;
    if (loaded > naive_bytes / 8)
        broken_rule_at(AT_MOST_TRAFFIC,
                       "it loads %.3g%% of what the naive kernel loads from global memory, and an "
                       "eighth, 12.5%%, is "
                       "the most allowed. Load each tile once, and compute from shared memory",
                       100 * loaded / naive_bytes);
    else if (counts.shared_load_bytes < counts.global_load_bytes / 2)
        broken_rule("the products are not computed from tiles in shared memory");
}

static void try_tiled(const int *sizes) {
    int n = sizes[0], m = sizes[1], p = sizes[2];
    Product x = new_product(n, m, p);
    CALL(matmul_tiled(x.a->pointer, x.b->pointer, x.c->pointer, n, m, p),
         "matmul_tiled(a, b, c, n=%d, m=%d, p=%d)", n, m, p);
    expect_product(x);
    if (rules_apply() && (n | m | p) % 128 == 0)
        require_less_traffic(x);
}

const Task TASK = {CASES(cases), .try_case = try_tiled};
