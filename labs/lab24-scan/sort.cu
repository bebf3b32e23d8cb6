/* Sorts unsigned keys from low to high, a bit at a time.
 *
 * `keys` points to device memory, and n may be 0. The rules are in scan.h.
 */
#include "any.cu" /* your scan_any; its names are taken here too */
#include "cuda_check.h"
#include "not_started.h"
#include "scan.h"

__global__ void flag_zeros(const unsigned *keys, size_t n, int bit, unsigned *flags) {
    /* TODO 1: Flag the keys in which this bit is 0. */
}

__global__ void split(const unsigned *from, unsigned *to, size_t n, int bit,
                      const unsigned *zeros_before) {
    /* TODO 2: Move those keys to the front and the others behind them, each group in its order. */
}

void radix_sort(unsigned *keys, size_t n) {
    NOT_STARTED();
    (void)keys, (void)n;

    /* TODO 3: Split by each bit in turn, so that the keys end up sorted, and in `keys`. Check each
     * call, and free what you allocate. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
