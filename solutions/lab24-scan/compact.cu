/* Compaction: a value's place is the number of values kept before it, which is a scan of flags.
 * One more flag, past the end, has all of them before it and so turns into the count. */
#include "any.cu"
#include "cuda_check.h"
#include "scan.h"

enum { THREADS = 256 };

__global__ void flag_positive(const int *in, size_t n, unsigned *flags) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        flags[i] = i < n && in[i] > 0;
}

__global__ void move_positive(const int *in, int *out, size_t n, const unsigned *places) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > 0)
        out[places[i]] = in[i];
}

size_t compact_positive(const int *in, int *out, size_t n) {
    size_t blocks = n / THREADS + 1;
    unsigned *places, count;
    CUDA_CHECK(cudaMalloc(&places, (n + 1) * sizeof *places));
    flag_positive<<<blocks, THREADS>>>(in, n, places);
    CUDA_CHECK_LAUNCH();
    scan_any(places, places, n + 1);
    move_positive<<<blocks, THREADS>>>(in, out, n, places);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(&count, &places[n], sizeof count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(places));
    return count;
}
