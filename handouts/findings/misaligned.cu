#include "cuda_check.h"

__global__ void clear_four(float *values) {
    *(float4 *)values = make_float4(0, 0, 0, 0);
}

int main(void) {
    float *values;
    CUDA_CHECK(cudaMalloc(&values, 8 * sizeof(float)));
    clear_four<<<1, 1>>>(values + 1);
    CUDA_CHECK(cudaFree(values));
}
