#include "cuda_check.h"

static void work(int count) {
    int *values;
    CUDA_CHECK(cudaMalloc(&values, 100 * sizeof(int)));
    if (count == 0)
        return;
    CUDA_CHECK(cudaMemset(values, 0, count * sizeof(int)));
    CUDA_CHECK(cudaFree(values));
}

int main(void) {
    work(100);
    work(0);
}
