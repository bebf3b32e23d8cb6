/* Each thread takes an eighth of the array, in one piece. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void stride_kernel(const float *in, float *out, int n) {
    int me = blockIdx.x * 4 + threadIdx.x;
    for (int at = n * me / 8; at < n * (me + 1) / 8; at++)
        out[at] = in[at] * -1;
}

void puzzle_stride(const float *in, float *out, int n) {
    stride_kernel<<<2, 4>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
