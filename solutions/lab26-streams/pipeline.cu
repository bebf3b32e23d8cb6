/* y = a·x + y, in chunks that take turns on a few streams.
 *
 * A stream keeps a chunk's upload, kernel and download in order. Nothing orders two streams, so one
 * chunk goes up while another is computed and a third comes down.
 */
#include "cuda_check.h"
#include "streams.h"

enum { THREADS = 256, STREAMS = 3 };

__global__ void saxpy_kernel(float a, const float *x, float *y, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy_pipelined(float a, const float *x, float *y, size_t n, int chunks) {
    float *device_x, *device_y;
    CUDA_CHECK(cudaMalloc(&device_x, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&device_y, n * sizeof(float)));
    cudaStream_t streams[STREAMS];
    for (cudaStream_t &stream : streams)
        CUDA_CHECK(cudaStreamCreate(&stream));

    size_t chunk = (n + chunks - 1) / chunks; /* rounded up, so the last may be shorter */
    for (size_t start = 0; start < n; start += chunk) {
        size_t length = n - start < chunk ? n - start : chunk, bytes = length * sizeof(float);
        float *part_x = device_x + start, *part_y = device_y + start;
        unsigned blocks = (length + THREADS - 1) / THREADS;
        cudaStream_t stream = streams[start / chunk % STREAMS];
        CUDA_CHECK(cudaMemcpyAsync(part_x, x + start, bytes, cudaMemcpyHostToDevice, stream));
        CUDA_CHECK(cudaMemcpyAsync(part_y, y + start, bytes, cudaMemcpyHostToDevice, stream));
        saxpy_kernel<<<blocks, THREADS, 0, stream>>>(a, part_x, part_y, length);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaMemcpyAsync(y + start, part_y, bytes, cudaMemcpyDeviceToHost, stream));
    }

    for (cudaStream_t stream : streams) {
        CUDA_CHECK(cudaStreamSynchronize(stream));
        CUDA_CHECK(cudaStreamDestroy(stream));
    }
    CUDA_CHECK(cudaFree(device_x));
    CUDA_CHECK(cudaFree(device_y));
}
