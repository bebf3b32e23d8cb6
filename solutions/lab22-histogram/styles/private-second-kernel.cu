/* No global atomics and no memset: blocks store their histograms, and a second kernel adds them. */
#include "histogram.h"

enum { PARTS = 40 };
__device__ unsigned parts[PARTS][256];

__global__ void count_part(const unsigned char *bytes, size_t n) {
    __shared__ unsigned bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads();
    size_t end = n * (blockIdx.x + 1) / PARTS;
    for (size_t at = n * blockIdx.x / PARTS + threadIdx.x; at < end; at += 256)
        atomicInc(bins + bytes[at], ~0U);
    __syncthreads();
    parts[blockIdx.x][threadIdx.x] = bins[threadIdx.x];
}

__global__ void add_parts(unsigned *counts) {
    unsigned sum = 0;
    for (int part = 0; part < PARTS; part++)
        sum += parts[part][threadIdx.x];
    counts[threadIdx.x] = sum;
}

void histogram_private(const unsigned char *bytes, size_t n, unsigned *counts) {
    count_part<<<PARTS, 256>>>(bytes, n);
    add_parts<<<1, 256>>>(counts);
}
