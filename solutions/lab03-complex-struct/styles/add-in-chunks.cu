/* In chunks on two streams, with stream-ordered allocation and one check for several calls. */
#include "complex_struct.h"
#include "cuda_check.h"

enum { CHUNK = 400, STREAMS = 2 };

__device__ Complex operator+(Complex z, float value) {
    return {z.re + value, z.im + value};
}

__global__ void kernel(Complex *chunk, float value) {
    chunk[threadIdx.x] = chunk[threadIdx.x] + value;
}

void complex_add_scalar(Complex *values, size_t n, float value) {
    cudaStream_t streams[STREAMS];
    for (cudaStream_t &stream : streams)
        CUDA_CHECK(cudaStreamCreate(&stream));
    for (size_t first = 0; first < n; first += CHUNK) {
        cudaStream_t stream = streams[first / CHUNK % STREAMS];
        size_t count = n - first < CHUNK ? n - first : CHUNK;
        size_t bytes = count * sizeof(Complex);
        Complex *chunk;
        CUDA_CHECK(cudaMallocAsync(&chunk, bytes, stream));
        CUDA_CHECK(cudaMemcpyAsync(chunk, values + first, bytes, cudaMemcpyHostToDevice, stream));
        kernel<<<1, count, 0, stream>>>(chunk, value);
        cudaMemcpyAsync(values + first, chunk, bytes, cudaMemcpyDeviceToHost, stream);
        cudaFreeAsync(chunk, stream);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaDeviceSynchronize());
    for (cudaStream_t stream : streams)
        CUDA_CHECK(cudaStreamDestroy(stream));
}
