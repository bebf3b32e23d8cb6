/* An empty launch comes first, so that loading the kernel is not timed. */
#include "cuda_check.h"
#include "streams.h"

__global__ void saxpy(float a, const float *x, float *y, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

void saxpy_timed(float a, const float *x, float *y, size_t n, float *ms) {
    float *both;
    size_t bytes = n * sizeof *both;
    CUDA_CHECK(cudaMalloc(&both, 2 * bytes));
    cudaEvent_t marks[STAGE_COUNT + 1];
    for (cudaEvent_t &mark : marks)
        CUDA_CHECK(cudaEventCreate(&mark));
    saxpy<<<1, 32>>>(a, both, both, 0);

    CUDA_CHECK(cudaEventRecord(marks[0]));
    CUDA_CHECK(cudaMemcpy(both, x, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(both + n, y, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaEventRecord(marks[1]));
    saxpy<<<n / 256 + 1, 256>>>(a, both, both + n, n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaEventRecord(marks[2]));
    CUDA_CHECK(cudaMemcpy(y, both + n, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaEventRecord(marks[3]));
    CUDA_CHECK(cudaEventSynchronize(marks[3]));

    for (int stage = 0; stage < STAGE_COUNT; stage++)
        CUDA_CHECK(cudaEventElapsedTime(&ms[stage], marks[stage], marks[stage + 1]));
    for (cudaEvent_t mark : marks)
        CUDA_CHECK(cudaEventDestroy(mark));
    CUDA_CHECK(cudaFree(both));
}
