/* Challenge: a histogram at the full speed of the memory, on any data.
 *
 * `bytes` may start at any address. The rules are in histogram.h; `make bench LAB=22` times it
 * beside CUB.
 */
#include "cuda_check.h"
#include "histogram.h"
#include "not_started.h"

enum { BINS = 256 };

__global__ void fast_kernel(const unsigned char *bytes, size_t n, unsigned *counts) {
    /* TODO 1: Lay out the block's counters so that the lanes of a warp never meet in a bank. */

    /* TODO 2: Count the bytes, loading 16 at a time. A few at either end cannot be loaded so. */

    /* TODO 3: Add the block's counters to `counts`. */
}

void histogram_fast(const unsigned char *bytes, size_t n, unsigned *counts) {
    NOT_STARTED();
    (void)bytes, (void)n, (void)counts;

    /* TODO 4: Clear the counts, launch a grid that just fills the GPU, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
