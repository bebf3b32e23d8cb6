/* The square of each element, with a thread for each. */
#include "legacy.h"

#include "cuda_check.h"

enum { THREADS = 256 };

__global__ void square_kernel(const float *in, float *out, size_t n) {
    size_t place = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (place < n)
        out[place] = in[place] * in[place];
}

void legacy_square(const float *in, float *out, size_t n) {
    if (n == 0)
        return;
    square_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
