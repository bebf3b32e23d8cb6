/* In a second kernel, each thread loads its row's maximum and sum along with its one number. */
#include "attention.h"
#include "cuda_check.h"

#include <float.h>

__device__ void join(float &peak, float &sum, float other_peak, float other_sum) {
    float higher = fmaxf(peak, other_peak);
    sum = sum * expf(peak - higher) + other_sum * expf(other_peak - higher);
    peak = higher;
}

__global__ void measure(const float *in, int cols, float *peaks, float *sums) {
    float peak = -FLT_MAX, sum = 0;
    for (int col = threadIdx.x; col < cols; col += 32)
        join(peak, sum, in[blockIdx.x * cols + col], 1);
    for (int bit = 16; bit > 0; bit /= 2)
        join(peak, sum, __shfl_xor_sync(~0U, peak, bit), __shfl_xor_sync(~0U, sum, bit));
    if (threadIdx.x == 0) {
        peaks[blockIdx.x] = peak;
        sums[blockIdx.x] = sum;
    }
}

__global__ void divide(const float *in, float *out, unsigned count, int cols, const float *peaks,
                       const float *sums) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = expf(in[i] - peaks[i / cols]) / sums[i / cols];
}

void softmax_online(const float *in, float *out, int rows, int cols) {
    if (rows == 0 || cols == 0)
        return;
    float *peaks;
    CUDA_CHECK(cudaMalloc(&peaks, 2 * sizeof *peaks * rows));
    measure<<<rows, 32>>>(in, cols, peaks, peaks + rows);
    divide<<<rows * cols / 256 + 1, 256>>>(in, out, rows * cols, cols, peaks, peaks + rows);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFree(peaks));
}
