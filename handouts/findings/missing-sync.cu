#include "cuda_check.h"

__global__ void square(int *values) {
    values[threadIdx.x] = threadIdx.x * threadIdx.x;
}

int main(void) {
    int *values;
    CUDA_CHECK(cudaMallocManaged(&values, 8 * sizeof(int)));
    square<<<1, 8>>>(values);
    printf("%d\n", values[7]);
    CUDA_CHECK(cudaFree(values));
}
