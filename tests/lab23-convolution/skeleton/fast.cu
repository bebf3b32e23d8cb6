/* Challenge: the convolution of constant.cu, at nearly the speed of a copy.
 *
 * The rules are in convolution.h; `make bench LAB=23` times it beside cuDNN and NPP.
 */
#include "convolution.h"
#include "cuda_check.h"
#include "not_started.h"

template <int RADIUS>
__global__ void patch_kernel(const float *image, float *out, int rows, int cols) {
    /* TODO 1: Let each thread compute a patch of results in registers, so that each pixel that it
     * loads serves many of them. */
}

void convolve_fast(const float *image, float *out, int rows, int cols, const float *filter,
                   int radius) {
    NOT_STARTED();
    (void)image, (void)out, (void)rows, (void)cols, (void)filter, (void)radius;

    /* TODO 2: Launch the kernel for this radius, where the size and the pointers suit it. */

    /* TODO 3: Leave all other cases to a plain kernel. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
