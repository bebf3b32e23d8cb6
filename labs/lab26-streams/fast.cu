/* Challenge: y = a·x + y on pinned host vectors, at the speed of the bus.
 *
 * The rules are in streams.h; `make bench LAB=26` times it beside the bare copies.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "streams.h"

__global__ void saxpy_kernel(float a, const float *x, float *y, size_t n) {
    /* TODO 1: Give each thread an element of y, and add a times that of x to it. */
}

void saxpy_fast(float a, const float *x, float *y, size_t n) {
    NOT_STARTED();
    (void)a, (void)x, (void)y, (void)n;

    /* TODO 2: Choose the chunks so that the uploads never pause, and little comes after the last.
     */

    /* TODO 3: Allocate no more than the chunks in flight need. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
