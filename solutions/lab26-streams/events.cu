/* y = a·x + y in three stages, timed by events.
 *
 * An event is a marker in a stream, and the GPU notes the time when it gets there. So four of them
 * time three stages, and the host waits only once, at the end.
 */
#include "cuda_check.h"
#include "streams.h"

enum { THREADS = 256 };

__global__ void saxpy_kernel(float a, const float *x, float *y, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy_timed(float a, const float *x, float *y, size_t n, float *ms) {
    size_t bytes = n * sizeof(float);
    float *device_x, *device_y;
    CUDA_CHECK(cudaMalloc(&device_x, bytes));
    CUDA_CHECK(cudaMalloc(&device_y, bytes));
    cudaEvent_t marks[STAGE_COUNT + 1]; /* the start of each stage, and the end of the last */
    for (cudaEvent_t &mark : marks)
        CUDA_CHECK(cudaEventCreate(&mark));

    CUDA_CHECK(cudaEventRecord(marks[STAGE_UPLOAD]));
    CUDA_CHECK(cudaMemcpyAsync(device_x, x, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpyAsync(device_y, y, bytes, cudaMemcpyHostToDevice));

    CUDA_CHECK(cudaEventRecord(marks[STAGE_KERNEL]));
    if (n > 0)
        saxpy_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(a, device_x, device_y, n);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaEventRecord(marks[STAGE_DOWNLOAD]));
    CUDA_CHECK(cudaMemcpyAsync(y, device_y, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaEventRecord(marks[STAGE_COUNT]));

    CUDA_CHECK(cudaEventSynchronize(marks[STAGE_COUNT]));
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        CUDA_CHECK(cudaEventElapsedTime(&ms[stage], marks[stage], marks[stage + 1]));

    for (cudaEvent_t mark : marks)
        CUDA_CHECK(cudaEventDestroy(mark));
    CUDA_CHECK(cudaFree(device_x));
    CUDA_CHECK(cudaFree(device_y));
}
