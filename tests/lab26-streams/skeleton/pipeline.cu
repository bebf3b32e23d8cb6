/* y = a·x + y in chunks, so that the copies of one chunk overlap the kernel of another.
 *
 * x and y are in pinned host memory. chunks need not divide n, and may exceed it. The rules are in
 * streams.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "streams.h"

__global__ void saxpy_kernel(float a, const float *x, float *y, size_t n) {
    /* TODO 1: Give each thread an element of y, and add a times that of x to it. */
}

void saxpy_pipelined(float a, const float *x, float *y, size_t n, int chunks) {
    NOT_STARTED();
    (void)a, (void)x, (void)y, (void)n, (void)chunks;

    /* TODO 2: Allocate on the device, and create a few streams. */

    /* TODO 3: Put each chunk's uploads, kernel and download into a stream, without waiting. */

    /* TODO 4: Wait until all of y is back, and release everything. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
