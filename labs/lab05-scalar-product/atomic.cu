/* The scalar product of v and w, finished with one atomicAdd for each block.
 *
 * All pointers are to device memory, *result holds garbage, and n may be 0. Use exactly the given
 * grid. The rules are in scalar_product.h.
 */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "not_started.h"
#include "scalar_product.h"

__global__ void atomic_kernel(const double *v, const double *w, size_t n, double *result) {
    extern __shared__ double scratch[]; /* the launch says how many bytes */
    double mine = 0.0;

    /* TODO 1: Add this thread's share of the products to `mine`, for any n and any grid. */

    mine = block_sum(mine, scratch);

    /* TODO 2: Add the block's total to *result, once. Other blocks are doing the same. */
}

void dot_atomic(const double *v, const double *w, size_t n, double *result, int blocks,
                int threads) {
    NOT_STARTED();
    (void)v, (void)w, (void)n, (void)result, (void)blocks, (void)threads;

    /* TODO 3: Have *result be 0 before any block adds to it. Launch the given grid, with the
     * shared memory that block_sum needs, and check the launch. */
}

void dot_atomic_float(const double *v, const double *w, size_t n, float *result, int blocks,
                      int threads) {
    NOT_STARTED();
    (void)v, (void)w, (void)n, (void)result, (void)blocks, (void)threads;

    /* TODO 4: Do the same with a second kernel, in which only *result is a float. */

    /* TODO 5: In both functions, delete NOT_STARTED() and the (void) line under it. */
}
