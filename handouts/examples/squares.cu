/* A whole CUDA program: ten numbers go to the device, are squared there, and come back. */
#include "cuda_check.h"

/* The kernel. Every thread runs it, and each squares one number. */
__global__ void square(int *numbers, int count) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        numbers[index] *= numbers[index];
}

int main(void) {
    int numbers[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

    int *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof numbers));
    CUDA_CHECK(cudaMemcpy(on_device, numbers, sizeof numbers, cudaMemcpyHostToDevice));

    square<<<3, 4>>>(on_device, 10); /* 3 blocks of 4 threads */
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(numbers, on_device, sizeof numbers, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));

    for (int i = 0; i < 10; i++)
        printf("%d ", numbers[i]);
    printf("\n");
}
