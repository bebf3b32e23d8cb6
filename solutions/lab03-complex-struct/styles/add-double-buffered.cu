/* Through the two halves of a pinned buffer: the host fills one while the other is in flight. */
#include "complex_struct.h"
#include "cuda_check.h"

#include <algorithm>

constexpr size_t CHUNK = 500, HALVES = 2;

__global__ void kernel(Complex *chunk, float value) {
    chunk[threadIdx.x].re += value;
    chunk[threadIdx.x].im += value;
}

void complex_add_scalar(Complex *values, size_t n, float value) {
    Complex *pinned, *device;
    cudaStream_t streams[HALVES];
    CUDA_CHECK(cudaMallocHost(&pinned, HALVES * CHUNK * sizeof(Complex)));
    CUDA_CHECK(cudaMalloc(&device, HALVES * CHUNK * sizeof(Complex)));
    for (cudaStream_t &stream : streams)
        CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (size_t first = 0; first < n + HALVES * CHUNK; first += CHUNK) {
        size_t half = first / CHUNK % HALVES;
        Complex *staged = pinned + half * CHUNK, *chunk = device + half * CHUNK;
        CUDA_CHECK(cudaStreamSynchronize(streams[half]));
        if (first >= HALVES * CHUNK) {
            size_t done = first - HALVES * CHUNK;
            std::copy_n(staged, std::min(CHUNK, n - done), values + done);
        }
        if (first >= n)
            continue;
        size_t count = std::min(CHUNK, n - first), bytes = count * sizeof(Complex);
        std::copy_n(values + first, count, staged);
        CUDA_CHECK(cudaMemcpyAsync(chunk, staged, bytes, cudaMemcpyHostToDevice, streams[half]));
        kernel<<<1, count, 0, streams[half]>>>(chunk, value);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpyAsync(staged, chunk, bytes, cudaMemcpyDeviceToHost, streams[half]));
    }
    for (cudaStream_t stream : streams)
        CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(device));
    CUDA_CHECK(cudaFreeHost(pinned));
}
