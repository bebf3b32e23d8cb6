/* Radix sort, from the lowest bit up. A split keeps the order within each of its two groups, so it
 * keeps what the earlier splits achieved. As in compact.cu, a flag past the end gives the count. */
#include "any.cu"
#include "cuda_check.h"
#include "scan.h"

enum { THREADS = 256, BITS = 32 };

static __device__ bool has_zero(unsigned key, int bit) {
    return ((key >> bit) & 1) == 0;
}

__global__ void flag_zeros(const unsigned *keys, size_t n, int bit, unsigned *flags) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        flags[i] = i < n && has_zero(keys[i], bit);
}

__global__ void split(const unsigned *from, unsigned *to, size_t n, int bit,
                      const unsigned *zeros_before) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    size_t ones_before = i - zeros_before[i], all_zeros = zeros_before[n];
    to[has_zero(from[i], bit) ? zeros_before[i] : all_zeros + ones_before] = from[i];
}

void radix_sort(unsigned *keys, size_t n) {
    if (n == 0)
        return;
    size_t blocks = n / THREADS + 1;
    unsigned *spare, *zeros;
    CUDA_CHECK(cudaMalloc(&spare, n * sizeof *spare));
    CUDA_CHECK(cudaMalloc(&zeros, (n + 1) * sizeof *zeros));
    for (int bit = 0; bit < BITS; bit++) {
        /* To and fro an even number of times, which ends in `keys`. */
        unsigned *from = bit % 2 == 0 ? keys : spare, *to = bit % 2 == 0 ? spare : keys;
        flag_zeros<<<blocks, THREADS>>>(from, n, bit, zeros);
        CUDA_CHECK_LAUNCH();
        scan_any(zeros, zeros, n + 1);
        split<<<blocks, THREADS>>>(from, to, n, bit, zeros);
        CUDA_CHECK_LAUNCH();
    }
    CUDA_CHECK(cudaFree(spare));
    CUDA_CHECK(cudaFree(zeros));
}
