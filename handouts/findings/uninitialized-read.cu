#include "cuda_check.h"

__global__ void add_one(int *counts) {
    counts[threadIdx.x] += 1;
}

int main(void) {
    int *counts;
    CUDA_CHECK(cudaMalloc(&counts, 32 * sizeof(int)));
    add_one<<<1, 32>>>(counts);
    CUDA_CHECK(cudaFree(counts));
}
