/* Challenge: fused attention from halves, on tensor cores, for d = 64 and d = 128.
 *
 * A Half holds the bits of a __half. The rules are in attention.h; `make bench LAB=27` times it
 * beside cuDNN.
 */
#include "attention.h"
#include "cuda_check.h"
#include "not_started.h"

template <int D>
__global__ void flash_kernel(const Half *q, const Half *k, const Half *v, float *out, int n) {
    /* TODO 1: Give each block a tile of one head's queries, and bring the keys and values through
     * shared memory in tiles. */

    /* TODO 2: Compute a tile of scores with mma.sync, and turn them into weights in registers. */

    /* TODO 3: Multiply the weights by the values with mma.sync. After the last tile, divide and
     * store. */
}

void attention_fast(const Half *q, const Half *k, const Half *v, float *out, int heads, int n,
                    int d) {
    NOT_STARTED();
    (void)q, (void)k, (void)v, (void)out, (void)heads, (void)n, (void)d;

    /* TODO 4: Launch the kernel for this d, with a block for each tile of each head. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
