#include "backend.h"
#include "cuda_check.h"

int main(void) {
    int *values;
    CUDA_CHECK(cudaMalloc(&values, 100 * sizeof(int)));
    cudaIpcMemHandle_t for_another_process;
    CUDA_CHECK(cudaIpcGetMemHandle(&for_another_process, values));
    CUDA_CHECK(cudaFree(values));
}
