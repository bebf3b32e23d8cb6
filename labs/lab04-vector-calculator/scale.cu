/* out[i] = factor * a[i], on exactly the grid that the caller gives.
 *
 * The vectors are in device memory. n may be 0, or far more than the grid has threads, and `out`
 * may be `a`. The rules are in vector_calculator.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "vector_calculator.h"

__global__ void scale_kernel(float factor, const float *a, float *out, size_t n) {
    /* TODO 1: Scale every element exactly once, however few threads there are. At each step,
     * neighbouring threads should touch neighbouring elements. */
}

void vector_scale(float factor, const float *a, float *out, size_t n, int blocks, int threads) {
    NOT_STARTED();
    (void)factor, (void)a, (void)out, (void)n, (void)blocks, (void)threads;

    /* TODO 2: Launch the kernel on the given grid, and check the launch. */

    /* TODO 3: Delete NOT_STARTED() and the (void) line under it. */
}
