/* Numbers ten elements, in blocks of four threads. */
#include "cuda_check.h"

enum { N = 10, THREADS = 4 };

__global__ void number(int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N)
        out[i] = i;
}

int main(void) {
    int values[N], *on_device;
    CUDA_CHECK(cudaMalloc(&on_device, sizeof values));
    CUDA_CHECK(cudaMemset(on_device, 0, sizeof values));
    number<<<N / THREADS, THREADS>>>(on_device);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device));
    for (int i = 0; i < N; i++)
        printf("%d%s", values[i], i + 1 < N ? " " : "\n");
    return 0;
}
