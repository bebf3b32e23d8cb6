/* Challenge: the inverses of many small symmetric positive-definite matrices, by your own kernel.
 *
 * All pointers are to device memory, n is at most 32, and count may be 0. The rules are in
 * cholesky_inverse.h; `make bench LAB=01` times it beside the libraries.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void batched_kernel(const float *a, float *inverse, int *info, int n, int count) {
    /* TODO 1: Decide which threads share a matrix, and load it once, with coalesced accesses. */

    /* TODO 2: Invert it without going back to global memory. Note the first pivot that is not
     * positive. */

    /* TODO 3: Store the inverse and the matrix's entry of info. */
}

void spd_inverse_batched(const float *a, float *inverse, int *info, int n, int count) {
    NOT_STARTED();
    (void)a, (void)inverse, (void)info, (void)n, (void)count;

    /* TODO 4: Launch enough threads for all the matrices, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
