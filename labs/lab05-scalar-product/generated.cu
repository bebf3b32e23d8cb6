/* The scalar product with no arrays: term i is series_v(i) * series_w(i), from series.cuh.
 *
 * `result` points to device memory that holds garbage, and n may be 0. Use exactly the given grid.
 * The rules are in scalar_product.h.
 */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "not_started.h"
#include "scalar_product.h"

__global__ void generated_kernel(size_t n, double *result) {
    extern __shared__ double scratch[];
    double mine = 0.0;

    /* TODO 1: Compute this thread's share of the terms, and add them to `mine`. */

    mine = block_sum(mine, scratch);

    /* TODO 2: Add the block's total to *result, by atomicAdd or under a lock. */
}

void dot_generated(size_t n, double *result, int blocks, int threads) {
    NOT_STARTED();
    (void)n, (void)result, (void)blocks, (void)threads;

    /* TODO 3: Clear *result, launch the given grid with its shared memory, and check the launch. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
