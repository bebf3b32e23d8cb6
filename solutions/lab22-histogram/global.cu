/* A histogram with a thread for each byte, and so an atomic for each byte. All the GPU's threads
 * queue at 256 addresses, or at one if the bytes are all equal. */
#include "cuda_check.h"
#include "histogram.h"

enum { BINS = 256, THREADS = 256 };

__global__ void global_kernel(const unsigned char *bytes, size_t n, unsigned *counts) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&counts[bytes[i]], 1);
}

void histogram_global(const unsigned char *bytes, size_t n, unsigned *counts) {
    CUDA_CHECK(cudaMemset(counts, 0, BINS * sizeof *counts));
    if (n == 0)
        return;
    global_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(bytes, n, counts);
    CUDA_CHECK_LAUNCH();
}
