#include "cuda_check.h"

int main(void) {
    int values[4] = {1, 2, 3, 4};
    int *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof values));
    CUDA_CHECK(cudaMemcpy(values, on_device, sizeof values, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaFree(on_device));
}
