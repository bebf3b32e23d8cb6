/* Each pixel becomes the weighted sum of the square around it, with the weights in constant memory.
 *
 * The images are in device memory, and the filter is in host memory. Pixels outside the image count
 * as 0. The rules are in convolution.h.
 */
#include "convolution.h"
#include "cuda_check.h"
#include "not_started.h"

/* TODO 1: Declare an array in constant memory with room for the largest filter. */

__global__ void convolve_kernel(const float *image, float *out, int rows, int cols, int radius) {
    /* TODO 2: Give each thread a pixel of its own. Some threads may have none. */

    /* TODO 3: Add up each weight times the pixel under it, and store the sum. */
}

void convolve_constant(const float *image, float *out, int rows, int cols, const float *filter,
                       int radius) {
    NOT_STARTED();
    (void)image, (void)out, (void)rows, (void)cols, (void)filter, (void)radius;

    /* TODO 4: Copy the filter to constant memory. */

    /* TODO 5: Launch enough blocks to cover the image, if it has any pixels, and check the launch.
     */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
