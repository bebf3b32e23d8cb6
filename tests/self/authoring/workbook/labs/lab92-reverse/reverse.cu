/* ON_HOST, THROUGH_KERNEL and WHOLE_BLOCKS each choose a wrong way. */
#include "reverse.h"

#include "cuda_check.h"

enum { THREADS = 256 };

__global__ void move_kernel(const float *in, float *out, size_t n, bool reverses) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[reverses ? n - 1 - i : i];
}

static inline void move(const float *in, float *out, size_t n, bool reverses) {
#ifdef WHOLE_BLOCKS
    size_t blocks = n / THREADS;
#else
    size_t blocks = (n + THREADS - 1) / THREADS;
#endif
    if (blocks > 0)
        move_kernel<<<blocks, THREADS>>>(in, out, n, reverses);
    CUDA_CHECK_LAUNCH();
}

void reverse(const float *in, float *out, size_t n) {
#ifdef ON_HOST
    size_t bytes = n * sizeof *in;
    float *values = (float *)malloc(2 * bytes + 1), *reversed = values + n, *staged = NULL;
    CUDA_CHECK(cudaMemcpy(values, in, bytes, cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < n; i++)
        reversed[i] = values[n - 1 - i];
    CUDA_CHECK(cudaMalloc(&staged, bytes + 1));
#ifdef THROUGH_KERNEL
    CUDA_CHECK(cudaMemcpy(staged, reversed, bytes, cudaMemcpyHostToDevice));
    move(staged, out, n, false);
#else
    CUDA_CHECK(cudaMemcpy(out, reversed, bytes, cudaMemcpyHostToDevice));
#endif
    CUDA_CHECK(cudaFree(staged));
    free(values);
#else
    move(in, out, n, true);
#endif
}
