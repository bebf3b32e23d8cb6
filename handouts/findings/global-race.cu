#include "cuda_check.h"

__global__ void count_blocks(int *count) {
    *count += 1;
}

int main(void) {
    int *count;
    CUDA_CHECK(cudaMalloc(&count, sizeof(int)));
    CUDA_CHECK(cudaMemset(count, 0, sizeof(int)));
    count_blocks<<<8, 1>>>(count);
    CUDA_CHECK(cudaFree(count));
}
