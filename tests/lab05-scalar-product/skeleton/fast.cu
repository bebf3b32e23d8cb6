/* Challenge: the scalar product at the full speed of the memory, with the same bits on every run.
 *
 * All pointers are to device memory, *result holds garbage, and n may be 0. The rules are in
 * scalar_product.h; `make bench LAB=05` times it beside cublasDdot.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "scalar_product.h"

__global__ void fast_kernel(const double *v, const double *w, size_t n, double *result) {
    /* TODO 1: Add up this thread's share, with loads of 16 bytes where the pointers allow. */

    /* TODO 2: Add up the block's threads, with shuffles within each warp. */

    /* TODO 3: Add up the blocks, in an order that does not depend on which of them ends first. */
}

void dot_fast(const double *v, const double *w, size_t n, double *result) {
    NOT_STARTED();
    (void)v, (void)w, (void)n, (void)result;

    /* TODO 4: Choose a grid that suits n, launch it, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
