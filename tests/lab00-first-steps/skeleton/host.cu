/* Puzzle 8: make each number positive. The kernel is given, but the arrays are in host memory,
 * where it cannot reach them. */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void absolute_kernel(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = fabsf(in[i]);
}

void puzzle_host(const float *in, float *out, int n) {
    NOT_STARTED();
    (void)in, (void)out, (void)n;

    /* TODO 1: Make room on the device, and copy the numbers there. Put each call in CUDA_CHECK. */

    /* TODO 2: Launch the kernel with enough threads for any n, and check the launch. */

    /* TODO 3: Copy the results into `out`, and give the room back. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
