#include "matmul.h"
#include "shared/product.h"

CONTRACT(matmul_naive);

/* n, m, p, block_rows, block_cols */
static const Case cases[] = {
    {PLAIN, {4, 4, 4, 2, 2}},
    {PLAIN, {8, 12, 16, 4, 8}},
    {PLAIN, {32, 16, 64, 16, 16}},
    {PLAIN | LARGE | GPU_ONLY, {512, 256, 1024, 8, 32}},
    {AWKWARD, {1, 1, 1, 1, 1}},
    {AWKWARD, {2, 3, 1, 16, 16}},
    {AWKWARD | PROBE, {5, 3, 7, 2, 4}},
    {AWKWARD, {7, 11, 3, 3, 1}},
    {AWKWARD, {37, 19, 13, 32, 32}},
    {AWKWARD, {13, 41, 29, 5, 7}},
    {AWKWARD | LARGE, {3, 2, 1031, 1, 1024}},
    {AWKWARD | LARGE, {1033, 3, 2, 1024, 1}},
    {AWKWARD | LARGE, {2, 601, 3, 1, 32}},
    {AWKWARD | LARGE, {32768, 1, 1, 64, 1}},
    {AWKWARD | LARGE, {1, 1, 32768, 1, 64}},
    {AWKWARD | LARGE | GPU_ONLY, {32768, 5, 33, 1, 1}},
};

/* Where a block spans several rows and columns, who wrote c shows how threads lie over it. */
static void require_thread_per_element(Product product, int block_rows, int block_cols) {
    if (block_rows < 2 || block_cols < 2 || product.n < 2 || product.p < 2)
        return;
    const float *c = product.c->pointer;
    int corner = sim_last_writer(c);
    int right = sim_last_writer(c + 1);
    int below = sim_last_writer(c + product.p);
    if (corner < 0 || right < 0 || below < 0)
        return;
    if (corner == right || corner == below)
        broken_rule("one thread computes several elements of c; each is to have its own");
    else if (corner % block_cols == right % block_cols)
        broken_rule_at(
            AT_MOST_TRAFFIC,
            "threadIdx.x runs down a column of c; it is to run along a row, so that a warp's "
            "accesses coalesce");
}

static void try_naive(const int *sizes) {
    int n = sizes[0], m = sizes[1], p = sizes[2], block_rows = sizes[3], block_cols = sizes[4];
    Product x = new_product(n, m, p);
    CALL(matmul_naive(x.a->pointer, x.b->pointer, x.c->pointer, n, m, p, block_rows, block_cols),
         "matmul_naive(a, b, c, n=%d, m=%d, p=%d, block_rows=%d, block_cols=%d)", n, m, p,
         block_rows, block_cols);
    expect_product(x);
    if (rules_apply()) {
        require_grid(0, (unsigned)block_cols, (unsigned)block_rows);
        require_thread_per_element(x, block_rows, block_cols);
    }
}

const Task TASK = {CASES(cases), .try_case = try_naive};
