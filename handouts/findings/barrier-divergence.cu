#include "cuda_check.h"

__global__ void hand_over(int *out) {
    __shared__ int message;
    if (threadIdx.x == 0) {
        message = 42;
        __syncthreads();
    } else {
        __syncthreads();
        out[threadIdx.x] = message;
    }
}

int main(void) {
    int *out;
    CUDA_CHECK(cudaMalloc(&out, 64 * sizeof(int)));
    hand_over<<<1, 64>>>(out);
    CUDA_CHECK(cudaFree(out));
}
