/* Puzzle 4: change the sign of each number. There are only 8 threads, however many numbers there
 * are. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void stride_kernel(const float *in, float *out, int n) {
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        out[i] = -in[i];
}

void puzzle_stride(const float *in, float *out, int n) {
    stride_kernel<<<2, 4>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
