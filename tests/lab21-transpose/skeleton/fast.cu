/* Challenge: the transpose at the speed of a copy.
 *
 * The rules are in transpose.h; `make bench LAB=21` times it beside cublasSgeam and a copy.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "tiled.cu" /* your transpose_tiled */
#include "transpose.h"

__global__ void fast_kernel(const float *in, float *out, int rows, int cols) {
    /* TODO 1: Transpose this block's tile, with loads and stores of 16 bytes and no conflicts. */
}

void transpose_fast(const float *in, float *out, int rows, int cols) {
    NOT_STARTED();
    (void)in, (void)out, (void)rows, (void)cols;

    /* TODO 2: Launch it where the sizes and the pointers allow such accesses. Leave the other cases
     * to transpose_tiled. */

    /* TODO 3: Delete NOT_STARTED() and the (void) line under it. */
}
