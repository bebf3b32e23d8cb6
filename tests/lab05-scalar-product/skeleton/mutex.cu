/* The scalar product of v and w, finished with an ordinary add under a lock of your own.
 *
 * All pointers are to device memory, *result holds garbage, and n may be 0. Use exactly the given
 * grid, and no atomic operation on *result. The rules are in scalar_product.h.
 */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "not_started.h"
#include "scalar_product.h"

/* TODO 1: Make a lock that all blocks can see, and that is free whenever a launch begins. */

__global__ void mutex_kernel(const double *v, const double *w, size_t n, double *result) {
    extern __shared__ double scratch[];
    double mine = 0.0;

    /* TODO 2: Add this thread's share of the products to `mine`. */

    mine = block_sum(mine, scratch);

    /* TODO 3: Have one thread take the lock, add the block's total to *result, and release it. */

    /* TODO 4: Make sure that each holder sees what the last one wrote. An atomic operation alone
     * does not order the ordinary loads and stores around it. */
}

void dot_mutex(const double *v, const double *w, size_t n, double *result, int blocks,
               int threads) {
    NOT_STARTED();
    (void)v, (void)w, (void)n, (void)result, (void)blocks, (void)threads;

    /* TODO 5: Clear *result, launch the given grid with its shared memory, and check the launch. */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
