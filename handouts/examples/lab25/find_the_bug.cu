/* One warp adds up a row of 20 ones. */
#include "cuda_check.h"

__managed__ float total;

__global__ void sum_row(int length) {
    if (threadIdx.x >= length)
        return;
    float sum = 1;
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(0xFFFFFFFF, sum, distance);
    if (threadIdx.x == 0)
        total = sum;
}

int main(void) {
    sum_row<<<1, 32>>>(20);
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("The sum is %g\n", total);
}
