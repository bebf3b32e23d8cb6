#include "cuda_check.h"

__device__ int is_taken;

__global__ void take_turns(void) {
    while (atomicExch(&is_taken, 1) == 1) {
    }
    printf("Block %d has its turn.\n", blockIdx.x);
}

int main(void) {
    take_turns<<<2, 1>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
}
