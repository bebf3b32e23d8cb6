/* A block for each 4096 bytes, and one for the rest even if there is none. */
#include "cuda_check.h"
#include "histogram.h"

enum { BINS = 256, PIECE = 4096 };

__global__ void piece_kernel(const unsigned char *bytes, size_t n, unsigned *counts) {
    __shared__ unsigned ours[BINS];
    ours[threadIdx.x] = 0;
    __syncthreads();
    size_t start = (size_t)blockIdx.x * PIECE;
    for (size_t i = start + threadIdx.x; i < n && i < start + PIECE; i += BINS)
        atomicAdd(&ours[bytes[i]], 1);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], ours[threadIdx.x]);
}

void histogram_private(const unsigned char *bytes, size_t n, unsigned *counts) {
    CUDA_CHECK(cudaMemset(counts, 0, BINS * sizeof *counts));
    piece_kernel<<<n / PIECE + 1, BINS>>>(bytes, n, counts);
    CUDA_CHECK_LAUNCH();
}
