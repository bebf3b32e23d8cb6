#include "cuda_check.h"

__global__ void number(int *values) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    values[index] = index;
}

int main(void) {
    int *values;
    CUDA_CHECK(cudaMalloc(&values, 2048 * sizeof(int)));
    number<<<1, 2048>>>(values);
    CUDA_CHECK(cudaFree(values));
}
