/* One pair of events serves all stages, whose copies block. */
#include "cuda_check.h"
#include "streams.h"

__global__ void kernel(float a, const float *x, float *y, size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] = fmaf(a, x[i], y[i]);
}

template <typename Work> static float time_of(Work work) {
    cudaEvent_t start, stop;
    float ms = 0;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    CUDA_CHECK(cudaEventRecord(start));
    work();
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return ms;
}

void saxpy_timed(float a, const float *x, float *y, size_t n, float *ms) {
    float *both;
    CUDA_CHECK(cudaMalloc(&both, 2 * n * sizeof *x));
    ms[STAGE_UPLOAD] = time_of([=] {
        CUDA_CHECK(cudaMemcpy(both, x, n * sizeof *x, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemcpy(both + n, y, n * sizeof *y, cudaMemcpyHostToDevice));
    });
    ms[STAGE_KERNEL] = time_of([=] { kernel<<<64, 256>>>(a, both, both + n, n); });
    ms[STAGE_DOWNLOAD] = time_of(
        [=] { CUDA_CHECK(cudaMemcpy(y, both + n, n * sizeof *y, cudaMemcpyDeviceToHost)); });
    CUDA_CHECK(cudaFree(both));
}
