/* The convolution of constant.cu, with each block working from a tile in shared memory.
 *
 * At radius 3 it may load at most 4 floats of global memory for each pixel. The rules are in
 * convolution.h.
 */
#include "convolution.h"
#include "cuda_check.h"
#include "not_started.h"

/* TODO 1: Declare the filter in constant memory, as before. */

__global__ void tiled_kernel(const float *image, float *out, int rows, int cols, int radius) {
    /* TODO 2: Declare a tile with room for the block's pixels and the widest halo. */

    /* TODO 3: Let the block's threads fill it together, with zeros outside the image. */

    /* TODO 4: Once all of it is there, compute this thread's result from the tile alone. */
}

void convolve_tiled(const float *image, float *out, int rows, int cols, const float *filter,
                    int radius) {
    NOT_STARTED();
    (void)image, (void)out, (void)rows, (void)cols, (void)filter, (void)radius;

    /* TODO 5: Copy the filter, launch a block for each tile, and check the launch. */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
