/* Each block counts its digits, and the host turns that table of counts into places. */
#include "cuda_check.h"
#include "scan.h"

#include <stdlib.h>

enum { DIGITS = 256, TILE = DIGITS };

__global__ void count_digits(const unsigned *keys, size_t n, int shift, unsigned *table) {
    size_t at = (size_t)blockIdx.x * TILE + threadIdx.x;
    if (at < n)
        atomicAdd(&table[(keys[at] >> shift) % DIGITS * gridDim.x + blockIdx.x], 1);
}

__global__ void place(const unsigned *from, unsigned *to, size_t n, int shift,
                      const unsigned *table) {
    __shared__ unsigned digits[TILE];
    size_t at = (size_t)blockIdx.x * TILE + threadIdx.x;
    unsigned key = at < n ? from[at] : 0, digit = (key >> shift) % DIGITS, rank = 0;
    digits[threadIdx.x] = digit;
    __syncthreads();
    for (unsigned other = 0; other < threadIdx.x; other++)
        rank += digits[other] == digit;
    if (at < n)
        to[table[digit * gridDim.x + blockIdx.x] + rank] = key;
}

void radix_sort(unsigned *keys, size_t n) {
    size_t tiles = n / TILE + 1, bytes = tiles * DIGITS * sizeof *keys;
    unsigned *arrays[2] = {keys}, *table, *counts = (unsigned *)malloc(bytes);
    CUDA_CHECK(cudaMalloc(&arrays[1], n * sizeof *keys));
    CUDA_CHECK(cudaMalloc(&table, bytes));
    for (int pass = 0; pass < 4; pass++) {
        CUDA_CHECK(cudaMemset(table, 0, bytes));
        count_digits<<<tiles, TILE>>>(arrays[pass % 2], n, 8 * pass, table);
        CUDA_CHECK(cudaMemcpy(counts, table, bytes, cudaMemcpyDeviceToHost));
        for (size_t i = 0, sum = 0; i < tiles * DIGITS; i++) {
            sum += counts[i];
            counts[i] = sum - counts[i];
        }
        CUDA_CHECK(cudaMemcpy(table, counts, bytes, cudaMemcpyHostToDevice));
        place<<<tiles, TILE>>>(arrays[pass % 2], arrays[1 - pass % 2], n, 8 * pass, table);
        CUDA_CHECK_LAUNCH();
    }
    CUDA_CHECK(cudaFree(arrays[1]));
    CUDA_CHECK(cudaFree(table));
    free(counts);
}
