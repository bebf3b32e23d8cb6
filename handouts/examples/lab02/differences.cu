/* Threads that share their loads. */
#include "buffers.h"
#include "cuda_check.h"

enum { COUNT = 8 };

/* Each thread needs two numbers, but loads only one from global memory. */
__global__ void differences(const int *numbers, int *gaps) {
    __shared__ int loaded[COUNT]; /* one array for the whole block */
    loaded[threadIdx.x] = numbers[threadIdx.x];
    __syncthreads(); /* wait until every thread has stored its number */
    if (threadIdx.x > 0)
        gaps[threadIdx.x - 1] = loaded[threadIdx.x] - loaded[threadIdx.x - 1];
}

int main(void) {
    int squares[COUNT] = {0, 1, 4, 9, 16, 25, 36, 49}, gaps[COUNT - 1];
    int *numbers = (int *)device_array_from(squares, COUNT, sizeof(int));
    int *on_device = (int *)device_array(COUNT - 1, sizeof(int));
    differences<<<1, COUNT>>>(numbers, on_device);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(gaps, on_device, sizeof gaps, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(numbers));
    CUDA_CHECK(cudaFree(on_device));
    for (int i = 0; i < COUNT - 1; i++)
        printf("%d ", gaps[i]);
    printf("\n");
}
