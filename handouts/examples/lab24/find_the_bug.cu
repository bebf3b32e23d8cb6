/* An inclusive scan of ones by a single warp, which should end in 32. */
#include "cuda_check.h"

enum { N = 32 };

__global__ void scan_of_ones(unsigned *last) {
    __shared__ unsigned sums[N];
    unsigned i = threadIdx.x;
    sums[i] = 1;
    __syncthreads();
    for (unsigned distance = 1; distance < N; distance *= 2) {
        if (i >= distance)
            sums[i] += sums[i - distance];
        __syncthreads();
    }
    if (i == N - 1)
        *last = sums[i];
}

int main(void) {
    unsigned *last;
    CUDA_CHECK(cudaMallocManaged(&last, sizeof *last));
    scan_of_ones<<<1, N>>>(last);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("The last sum is %u\n", *last);
    CUDA_CHECK(cudaFree(last));
    return 0;
}
