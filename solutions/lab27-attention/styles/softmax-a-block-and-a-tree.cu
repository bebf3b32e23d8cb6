/* A block for each row and a run of numbers for each thread, with the exponentials kept in out. */
#include "attention.h"
#include "cuda_check.h"

#include <float.h>

enum { THREADS = 128 };

__device__ float over_block(float value, bool adds) {
    __shared__ float parts[THREADS];
    __syncthreads();
    parts[threadIdx.x] = value;
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        float *own = &parts[threadIdx.x];
        if (threadIdx.x < half)
            *own = adds ? *own + own[half] : fmaxf(*own, own[half]);
    }
    __syncthreads();
    return parts[0];
}

__global__ void kernel(const float *in, float *out, int cols) {
    int each = (cols + THREADS - 1) / THREADS, row = blockIdx.x * cols;
    int begin = row + threadIdx.x * each, end = min(begin + each, row + cols);
    float peak = -FLT_MAX, total = 0;
    for (int i = begin; i < end; i++)
        peak = fmaxf(peak, in[i]);
    peak = over_block(peak, false);
    for (int i = begin; i < end; i++)
        total += out[i] = __expf(in[i] - peak);
    total = over_block(total, true);
    for (int i = begin; i < end; i++)
        out[i] *= 1 / total;
}

void softmax_rows(const float *in, float *out, int rows, int cols) {
    if (rows > 0)
        kernel<<<rows, THREADS>>>(in, out, cols);
    CUDA_CHECK_LAUNCH();
}
