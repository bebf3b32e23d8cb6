/* One step of a seven-point stencil on a grid of nx × ny × nz points, with x fastest.
 *
 * It may load at most 5.5 floats of global memory for each point. The rules are in convolution.h.
 */
#include "convolution.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void stencil_kernel(const float *in, float *out, int nx, int ny, int nz, float centre,
                               float side) {
    /* TODO 1: Copy the points of the boundary, and compute the inner ones. Get that right first. */

    /* TODO 2: Load less: keep values that several points need in registers or in shared memory. */
}

void stencil_step(const float *in, float *out, int nx, int ny, int nz, float centre, float side) {
    NOT_STARTED();
    (void)in, (void)out, (void)nx, (void)ny, (void)nz, (void)centre, (void)side;

    /* TODO 3: Launch enough blocks to cover the grid, if it has any points, and check the launch.
     */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
