/* A fixed flat grid strides over `out`, so it is the loads that do not coalesce. */
#include "transpose.h"

__global__ void gather(const float *in, float *out, int rows, int cols) {
    for (int i = (int)(blockIdx.x * blockDim.x + threadIdx.x); i < rows * cols; i += 64 * 128)
        out[i] = in[i % rows * cols + i / rows];
}

void transpose_naive(const float *in, float *out, int rows, int cols) {
    gather<<<64, 128>>>(in, out, rows, cols);
}
