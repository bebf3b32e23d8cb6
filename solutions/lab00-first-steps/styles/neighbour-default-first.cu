/* Every element gets 0 first, and all but one are then written again. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void neighbour_kernel(const float *in, float *out) {
    __shared__ float cells[1024];
    unsigned me = threadIdx.x;
    cells[me] = in[me];
    out[me] = 0;
    __syncthreads();
    if (me > 0)
        out[me] = cells[me] - cells[me - 1];
}

void puzzle_neighbour(const float *in, float *out, int n) {
    neighbour_kernel<<<1, n>>>(in, out);
    CUDA_CHECK_LAUNCH();
}
