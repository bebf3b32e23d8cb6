/* Thrust holds the starting value, and the total passes through the host unchanged. */
#include "block_sum.cuh"
#include "cuda_check.h"
#include "scalar_product.h"

#include <thrust/device_vector.h>

template <typename Total>
__global__ void dot_kernel(const double *v, const double *w, size_t n, Total *total) {
    extern __shared__ double scratch[];
    double mine = 0.0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n;
         i += (size_t)gridDim.x * blockDim.x)
        mine += v[i] * w[i];
    mine = block_sum(mine, scratch);
    if (threadIdx.x == 0)
        atomicAdd(total, (Total)mine);
}

template <typename Total>
static void dot(const double *v, const double *w, size_t n, Total *result, int blocks,
                int threads) {
    thrust::device_vector<Total> zero(1, 0);
    Total start = 1;
    CUDA_CHECK(cudaMemcpy(&start, zero.data().get(), sizeof start, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(result, &start, sizeof start, cudaMemcpyHostToDevice));
    dot_kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
    CUDA_CHECK_LAUNCH();
    Total total = 0;
    CUDA_CHECK(cudaMemcpy(&total, result, sizeof total, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(result, &total, sizeof total, cudaMemcpyHostToDevice));
}

void dot_atomic(const double *v, const double *w, size_t n, double *result, int blocks,
                int threads) {
    dot(v, w, n, result, blocks, threads);
}

void dot_atomic_float(const double *v, const double *w, size_t n, float *result, int blocks,
                      int threads) {
    dot(v, w, n, result, blocks, threads);
}
