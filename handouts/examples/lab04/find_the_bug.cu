/* A calculator with four faults. Its arguments are choices from the menu. */
#include "buffers.h"
#include "cuda_check.h"

enum { LENGTH = 4 };

__global__ void calculate(int choice, const float *left, const float *right, float *result) {
    int j = threadIdx.x;
    switch (choice) {
    case 1: result[j] = left[j] + right[j]; break;
    case 2: result[j] = left[j] * right[j]; break;
    case 3: result[j] = right[j] - left[j]; break;
    }
}

int main(int argc, char **argv) {
    float values[LENGTH] = {3, 5, 7, 9}, result[LENGTH];
    float *left = (float *)device_array_from(values, LENGTH, sizeof(float));
    float *right = (float *)device_array_from(values, LENGTH, sizeof(float));
    float *on_device = NULL;

    puts("1 add, 2 subtract, 3 multiply");
    for (int round = 1; round < argc; round++) {
        CUDA_CHECK(cudaMalloc(&on_device, sizeof result));
        calculate<<<1, LENGTH>>>(atoi(argv[round]), left, right, on_device);
        CUDA_CHECK(cudaMemcpy(result, on_device, sizeof result, cudaMemcpyDeviceToHost));
        printf("Choice %s: the first element is %f\n", argv[round], result);
    }
    CUDA_CHECK(cudaFree(left));
    CUDA_CHECK(cudaFree(right));
    CUDA_CHECK(cudaFree(on_device));
}
