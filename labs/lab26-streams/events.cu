/* y = a·x + y in three stages, each timed by events: upload, kernel, download.
 *
 * x and y are in pinned host memory, and ms is an ordinary host array. The rules are in streams.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "streams.h"

__global__ void saxpy_kernel(float a, const float *x, float *y, size_t n) {
    /* TODO 1: Give each thread an element of y, and add a times that of x to it. */
}

void saxpy_timed(float a, const float *x, float *y, size_t n, float *ms) {
    NOT_STARTED();
    (void)a, (void)x, (void)y, (void)n, (void)ms;

    /* TODO 2: Allocate the vectors on the device, and create the events. */

    /* TODO 3: Do the three stages, with an event before and after each. */

    /* TODO 4: When the last event has happened, store the three times, and release everything. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
