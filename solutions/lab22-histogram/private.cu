/* A histogram in two stages. Each block counts into shared memory, where it queues only behind
 * itself, and then makes one global atomic for each bin. */
#include "cuda_check.h"
#include "histogram.h"

enum { BINS = 256, THREADS = 256 };
enum { BYTES_PER_BLOCK = 64 * BINS }; /* so a global atomic stands for 64 bytes */

__global__ void private_kernel(const unsigned char *bytes, size_t n, unsigned *counts) {
    __shared__ unsigned ours[BINS];
    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        ours[bin] = 0;
    __syncthreads();

    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        atomicAdd(&ours[bytes[i]], 1);
    __syncthreads();

    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        atomicAdd(&counts[bin], ours[bin]);
}

void histogram_private(const unsigned char *bytes, size_t n, unsigned *counts) {
    CUDA_CHECK(cudaMemset(counts, 0, BINS * sizeof *counts));
    private_kernel<<<n / BYTES_PER_BLOCK + 1, THREADS>>>(bytes, n, counts);
    CUDA_CHECK_LAUNCH();
}
