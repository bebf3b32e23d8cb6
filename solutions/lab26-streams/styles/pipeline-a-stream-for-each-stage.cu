/* One stream uploads, one computes and one downloads, and events hand each chunk on. */
#include "cuda_check.h"
#include "streams.h"

__global__ void kernel(float a, const float *x, float *y, size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] = fmaf(a, x[i], y[i]);
}

void saxpy_pipelined(float a, const float *x, float *y, size_t n, int chunks) {
    float *both;
    CUDA_CHECK(cudaMalloc(&both, 2 * n * sizeof(float)));
    cudaStream_t up, work, down;
    cudaEvent_t done;
    CUDA_CHECK(cudaStreamCreateWithFlags(&up, cudaStreamNonBlocking));
    CUDA_CHECK(cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking));
    CUDA_CHECK(cudaStreamCreateWithFlags(&down, cudaStreamNonBlocking));
    CUDA_CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    for (int i = 0; i < chunks; i++) {
        size_t at = n * i / chunks, length = n * (i + 1) / chunks - at, bytes = length * sizeof *x;
        CUDA_CHECK(cudaMemcpyAsync(both + at, x + at, bytes, cudaMemcpyDefault, up));
        CUDA_CHECK(cudaMemcpyAsync(both + n + at, y + at, bytes, cudaMemcpyDefault, up));
        CUDA_CHECK(cudaEventRecord(done, up));
        CUDA_CHECK(cudaStreamWaitEvent(work, done));
        kernel<<<4, 128, 0, work>>>(a, both + at, both + n + at, length);
        CUDA_CHECK(cudaEventRecord(done, work));
        CUDA_CHECK(cudaStreamWaitEvent(down, done));
        CUDA_CHECK(cudaMemcpyAsync(y + at, both + n + at, bytes, cudaMemcpyDefault, down));
    }
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaEventDestroy(done));
    CUDA_CHECK(cudaStreamDestroy(up));
    CUDA_CHECK(cudaStreamDestroy(work));
    CUDA_CHECK(cudaStreamDestroy(down));
    CUDA_CHECK(cudaFree(both));
}
