#include "cuda_check.h"

__global__ void add_one(int *values) {
    values[threadIdx.x] += 1;
}

int main(void) {
    int *values;
    cudaStream_t clearing, adding;
    cudaEvent_t cleared;
    CUDA_CHECK(cudaMalloc(&values, 8 * sizeof(int)));
    CUDA_CHECK(cudaStreamCreate(&clearing));
    CUDA_CHECK(cudaStreamCreate(&adding));
    CUDA_CHECK(cudaEventCreate(&cleared));

    CUDA_CHECK(cudaMemsetAsync(values, 0, 8 * sizeof(int), clearing));
    CUDA_CHECK(cudaEventRecord(cleared, clearing));
    add_one<<<1, 8, 0, adding>>>(values);

    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaEventDestroy(cleared));
    CUDA_CHECK(cudaStreamDestroy(adding));
    CUDA_CHECK(cudaStreamDestroy(clearing));
    CUDA_CHECK(cudaFree(values));
}
