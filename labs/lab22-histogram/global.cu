/* How often each byte occurs, counted straight into global memory.
 *
 * Both pointers are to device memory, `counts` holds garbage, and n may be 0. The rules are in
 * histogram.h.
 */
#include "cuda_check.h"
#include "histogram.h"
#include "not_started.h"

enum { BINS = 256 };

__global__ void global_kernel(const unsigned char *bytes, size_t n, unsigned *counts) {
    /* TODO 1: Count this thread's share of the bytes. Other threads are at the same bins. */
}

void histogram_global(const unsigned char *bytes, size_t n, unsigned *counts) {
    NOT_STARTED();
    (void)bytes, (void)n, (void)counts;

    /* TODO 2: Have every count be 0 before any thread adds to it. */

    /* TODO 3: Launch a grid that suits n, and check the launch. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
