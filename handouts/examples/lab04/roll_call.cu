/* Every thread of a small grid says who it is. */
#include "cuda_check.h"

__global__ void roll_call(void) {
    printf("thread %u of %u, in block %u of %u\n", threadIdx.x, blockDim.x, blockIdx.x, gridDim.x);
}

int main(void) {
    roll_call<<<2, 3>>>();
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize()); /* or the program would end before the kernel has */
}
