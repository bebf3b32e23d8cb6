#include "fill.h"

#include "cuda_check.h"
#include "series.cuh"

enum { THREADS = 256 };

static __global__ void fill_kernel(double *v, double *w, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] = series_v(i);
        w[i] = series_w(i);
    }
}

void fill_series(double *v, double *w, size_t n) {
    if (n == 0)
        return;
    unsigned blocks = (n + THREADS - 1) / THREADS;
    fill_kernel<<<blocks, THREADS>>>(v, w, n);
    CUDA_CHECK_LAUNCH();
}
