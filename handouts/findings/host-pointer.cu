#include "cuda_check.h"

__global__ void answer(int *result) {
    *result = 42;
}

int main(void) {
    int result = 0;
    answer<<<1, 1>>>(&result);
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("%d\n", result);
}
