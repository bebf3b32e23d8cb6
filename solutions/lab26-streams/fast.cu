/* y = a·x + y at the speed of the bus.
 *
 * Uploads are two thirds of the traffic, so they must never pause. What cannot hide behind them is
 * the last chunk's kernel and download, and the allocation. So chunks are small, and each stream
 * uses one small buffer again and again: its own order keeps a chunk from overwriting the last.
 */
#include "cuda_check.h"
#include "streams.h"

#include <algorithm>

enum { THREADS = 256, STREAMS = 2 };

/* A copy has a fixed cost, which a shorter chunk would not repay. */
const size_t CHUNKS = 16, SHORTEST = 1 << 18, LONGEST = 1 << 21;

__global__ void saxpy_kernel(float a, const float *x, float *y, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

void saxpy_fast(float a, const float *x, float *y, size_t n) {
    if (n == 0)
        return;
    size_t chunk = std::clamp(n / CHUNKS / THREADS * THREADS, SHORTEST, LONGEST);
    float *buffers;
    CUDA_CHECK(cudaMalloc(&buffers, STREAMS * 2 * chunk * sizeof(float)));
    cudaStream_t streams[STREAMS];
    for (cudaStream_t &stream : streams)
        CUDA_CHECK(cudaStreamCreate(&stream));

    for (size_t start = 0; start < n; start += chunk) {
        size_t turn = start / chunk % STREAMS, length = std::min(chunk, n - start);
        size_t bytes = length * sizeof(float);
        float *device_x = buffers + turn * 2 * chunk, *device_y = device_x + chunk;
        cudaStream_t stream = streams[turn];
        CUDA_CHECK(cudaMemcpyAsync(device_x, x + start, bytes, cudaMemcpyHostToDevice, stream));
        CUDA_CHECK(cudaMemcpyAsync(device_y, y + start, bytes, cudaMemcpyHostToDevice, stream));
        saxpy_kernel<<<(length - 1) / THREADS + 1, THREADS, 0, stream>>>(a, device_x, device_y,
                                                                         length);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaMemcpyAsync(y + start, device_y, bytes, cudaMemcpyDeviceToHost, stream));
    }

    for (cudaStream_t stream : streams) {
        CUDA_CHECK(cudaStreamSynchronize(stream));
        CUDA_CHECK(cudaStreamDestroy(stream));
    }
    CUDA_CHECK(cudaFree(buffers));
}
