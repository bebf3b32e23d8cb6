#include "legacy.h"

#include "cuda_check.h"

__global__ void negate_kernel(const float *in, float *out, size_t n) {
    size_t place = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (place < n)
        out[place] = -in[place];
}

void legacy_negate(const float *in, float *out, size_t n, int *blocks) {
    *blocks = (int)((n + 255) / 256);
    if (n > 0)
        negate_kernel<<<*blocks, 256>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
