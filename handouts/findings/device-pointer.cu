#include "cuda_check.h"

__global__ void answer(int *result) {
    *result = 42;
}

int main(void) {
    int *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof(int)));
    answer<<<1, 1>>>(on_device);
    int result = *on_device;
    printf("%d\n", result);
    CUDA_CHECK(cudaFree(on_device));
}
