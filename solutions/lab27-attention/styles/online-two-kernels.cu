/* One kernel finds the logarithm of each row's sum, and another subtracts it. */
#include "attention.h"
#include "cuda_check.h"

enum { THREADS = 64 };

__global__ void find_logarithms(const float *in, float *logarithms, int cols) {
    __shared__ float peaks[THREADS], totals[THREADS];
    float peak = -1e30F, total = 0;
    for (int i = threadIdx.x; i < cols; i += THREADS) {
        float x = in[blockIdx.x * cols + i];
        total = x > peak ? total * __expf(peak - x) + 1 : total + __expf(x - peak);
        peak = fmaxf(peak, x);
    }
    peaks[threadIdx.x] = peak, totals[threadIdx.x] = total;
    __syncthreads();
    if (threadIdx.x > 0)
        return;
    total = 0;
    for (float other : peaks)
        peak = fmaxf(peak, other);
    for (int i = 0; i < THREADS; i++)
        total += totals[i] * __expf(peaks[i] - peak);
    logarithms[blockIdx.x] = peak + logf(total);
}

__global__ void subtract(const float *in, const float *logarithms, float *out, int cols) {
    float logarithm = logarithms[blockIdx.x];
    for (int i = threadIdx.x; i < cols; i += THREADS)
        out[blockIdx.x * cols + i] = __expf(in[blockIdx.x * cols + i] - logarithm);
}

void softmax_online(const float *in, float *out, int rows, int cols) {
    if (rows == 0)
        return;
    float *logarithms;
    CUDA_CHECK(cudaMalloc(&logarithms, rows * sizeof(float)));
    find_logarithms<<<rows, THREADS>>>(in, logarithms, cols);
    subtract<<<rows, THREADS>>>(in, logarithms, out, cols);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFree(logarithms));
}
