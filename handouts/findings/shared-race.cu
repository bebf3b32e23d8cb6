#include "cuda_check.h"

__global__ void pass_left(int *out) {
    __shared__ int seats[64];
    seats[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = seats[(threadIdx.x + 1) % 64];
}

int main(void) {
    int *out;
    CUDA_CHECK(cudaMalloc(&out, 64 * sizeof(int)));
    pass_left<<<1, 64>>>(out);
    CUDA_CHECK(cudaFree(out));
}
