#include "cuda_check.h"

int main(void) {
    int *values, first;
    CUDA_CHECK(cudaMalloc(&values, 8 * sizeof(int)));
    CUDA_CHECK(cudaMemset(values, 0, 8 * sizeof(int)));
    CUDA_CHECK(cudaFree(values));
    CUDA_CHECK(cudaMemcpy(&first, values, sizeof(int), cudaMemcpyDeviceToHost));
    printf("%d\n", first);
}
