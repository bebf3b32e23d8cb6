/* The largest of 0, 1, 2, ..., one number for each thread. It has two faults. The argument is the
 * block's size. */
#include "buffers.h"
#include "cuda_check.h"

__device__ int busy;

__global__ void find_largest(int *largest) {
    extern __shared__ int best[];
    best[threadIdx.x] = blockIdx.x * blockDim.x + threadIdx.x;
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        if (threadIdx.x < half)
            best[threadIdx.x] = max(best[threadIdx.x], best[threadIdx.x + half]);
        __syncthreads();
    }
    if (threadIdx.x == 0) {
        while (atomicCAS(&busy, 0, 1) == 1) {
        }
        *largest = max(*largest, best[0]);
        atomicExch(&busy, 0);
    }
}

int main(int argc, char **argv) {
    int blocks = 2, size = argc > 1 ? atoi(argv[1]) : 64, largest = 0;
    int *on_device = (int *)device_array_from(&largest, 1, sizeof largest);
    find_largest<<<blocks, size, size * sizeof(int)>>>(on_device);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(&largest, on_device, sizeof largest, cudaMemcpyDeviceToHost));
    printf("The largest of 0 to %d is %d.\n", blocks * size - 1, largest);
    CUDA_CHECK(cudaFree(on_device));
}
