/* The work of both tasks. ON_HOST, THROUGH_KERNEL and SKIPS_LAST each choose a wrong way. */
#include "histogram.h"

#include "cuda_check.h"

static __global__ void count_kernel(const unsigned char *bytes, unsigned *bins, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
#ifdef SKIPS_LAST
    n--;
#endif
    if (i < n)
        atomicAdd(&bins[bytes[i]], 1);
}

static __global__ void copy_kernel(const unsigned *from, unsigned *to) {
    to[threadIdx.x] = from[threadIdx.x];
}

static inline void count_on_device(const unsigned char *bytes, unsigned *bins, size_t n) {
    CUDA_CHECK(cudaMemset(bins, 0, BINS * sizeof *bins));
    if (n > 0)
        count_kernel<<<(n + 255) / 256, 256>>>(bytes, bins, n);
    CUDA_CHECK_LAUNCH();
}

/* `bytes` is on the host, and `bins` on the device. */
static inline void count_on_host(const unsigned char *bytes, unsigned *bins, size_t n) {
    unsigned counts[BINS] = {0}, *staged = NULL;
    for (size_t i = 0; i < n; i++)
        counts[bytes[i]]++;
    CUDA_CHECK(cudaMalloc(&staged, sizeof counts));
#ifdef THROUGH_KERNEL
    CUDA_CHECK(cudaMemcpy(staged, counts, sizeof counts, cudaMemcpyHostToDevice));
    copy_kernel<<<1, BINS>>>(staged, bins);
    CUDA_CHECK_LAUNCH();
#else
    CUDA_CHECK(cudaMemcpy(bins, counts, sizeof counts, cudaMemcpyHostToDevice));
#endif
    CUDA_CHECK(cudaFree(staged));
}
