#include "shared/product.h"

SIGNATURE(Naive, void, OPERANDS, VALUE(int, block_rows), VALUE(int, block_cols));

static void multiply_naively(Naive *x) {
    multiply(&(Product){.a = x->a, .b = x->b, .c = x->c, SIZES(x->n, x->m, x->p)});
}

static void multiply_naively_and_wrongly(Naive *x) {
    multiply_wrongly(&(Product){.a = x->a, .b = x->b, .c = x->c, SIZES(x->n, x->m, x->p)});
}

/* Where a block spans several rows and columns, who wrote c shows how threads lie over it. */
static void require_thread_per_element(const Naive *x) {
    const float *c = as_given(x->c);
    int corner = sim_last_writer(c), right = sim_last_writer(c + 1),
        below = sim_last_writer(c + x->p);
    if (corner < 0 || right < 0 || below < 0)
        return;
    if (corner == right || corner == below)
        missed_rule(AT_NO_LINE,
                    "one thread computes several elements of c; each is to have its own");
    else if (corner % x->block_cols == right % x->block_cols)
        missed_rule(AT_MOST_TRAFFIC,
                    "threadIdx.x runs down a column of c; it is to run along a row, so "
                    "that a warp's accesses coalesce");
}

static void rules(const Naive *x) {
    if (x->block_rows > 1 && x->block_cols > 1 && x->n > 1 && x->p > 1)
        require_thread_per_element(x);
    require_grid(0, (unsigned)x->block_cols, (unsigned)x->block_rows);
    if (x->n * x->p >= 32768)
        require_parallel_work();
}

TASK(matmul_naive, Naive, .reference = multiply_naively, .mistakes = multiply_naively_and_wrongly,
     .rules = rules, .does_arithmetic = true);

#define BLOCK(rows, columns) .block_rows = (rows), .block_cols = (columns)

Test(naive, plain_whole_blocks) {
    TRY(matmul_naive, {SIZES(4, 4, 4), BLOCK(2, 2)}, {SIZES(8, 12, 16), BLOCK(4, 8)},
        {SIZES(32, 16, 64), BLOCK(16, 16)},
        {SIZES(512, 256, 1024), BLOCK(8, 32), .gpu_only = true});
}

Test(naive, smaller_than_a_block) {
    TRY(matmul_naive, {SIZES(1, 1, 1), BLOCK(1, 1)}, {SIZES(2, 3, 1), BLOCK(16, 16)});
}

Test(naive, partial_blocks) {
    TRY(matmul_naive, {SIZES(5, 3, 7), BLOCK(2, 4)}, {SIZES(7, 11, 3), BLOCK(3, 1)},
        {SIZES(37, 19, 13), BLOCK(32, 32)}, {SIZES(13, 41, 29), BLOCK(5, 7)});
}

Test(naive, tall_and_wide) {
    TRY(matmul_naive, {SIZES(2, 601, 3), BLOCK(1, 32)}, {SIZES(3, 2, 1031), BLOCK(1, 1024)},
        {SIZES(1033, 3, 2), BLOCK(1024, 1)}, {SIZES(32768, 1, 1), BLOCK(64, 1)},
        {SIZES(1, 1, 32768), BLOCK(1, 64)}, {SIZES(32768, 5, 33), BLOCK(1, 1), .gpu_only = true});
}
