/* How often each byte occurs, counted first by each block in a histogram of its own.
 *
 * Both pointers are to device memory, `counts` holds garbage, and n may be 0. The rules are in
 * histogram.h.
 */
#include "cuda_check.h"
#include "histogram.h"
#include "not_started.h"

enum { BINS = 256 };

__global__ void private_kernel(const unsigned char *bytes, size_t n, unsigned *counts) {
    /* TODO 1: Give the block an empty histogram in shared memory. */

    /* TODO 2: Count this thread's share of the bytes into it. */

    /* TODO 3: When the whole block has done so, add its histogram to `counts`. */
}

void histogram_private(const unsigned char *bytes, size_t n, unsigned *counts) {
    NOT_STARTED();
    (void)bytes, (void)n, (void)counts;

    /* TODO 4: Clear the counts, and launch a grid in which each block has enough bytes to make TODO
     * 3 worth its cost. Check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
