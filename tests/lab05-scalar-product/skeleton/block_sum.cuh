/* The sum over a block, as a tree. The later tasks of this lab build on it.
 *
 * Every thread of the block calls it, and thread 0 gets the total. `scratch` is one double of
 * shared memory for each thread. A block has 1 to 1024 threads. The rules are in scalar_product.h.
 */
#ifndef BLOCK_SUM_CUH
#define BLOCK_SUM_CUH

#include "not_started.h"

static __device__ double block_sum(double mine, double *scratch) {
    NOT_STARTED();

    /* TODO 1: Put each thread's value where the whole block can see it. */

    /* TODO 2: In rounds, fold the upper half of the values onto the lower half, until one is left.
     * Their number can be odd, and no thread may read a value before it is ready. */

    /* TODO 3: Return the total to thread 0. */

    /* TODO 4: Delete NOT_STARTED(). */
    return 0.0;
}

#endif
