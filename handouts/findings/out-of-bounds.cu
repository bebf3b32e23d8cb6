#include "cuda_check.h"

__global__ void number(int *values, int count) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index <= count)
        values[index] = index;
}

int main(void) {
    int *values;
    CUDA_CHECK(cudaMalloc(&values, 50 * sizeof(int)));
    number<<<2, 32>>>(values, 50);
    CUDA_CHECK(cudaFree(values));
}
