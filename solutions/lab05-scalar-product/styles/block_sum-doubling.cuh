/* Neighbours first, with a stride that doubles; every thread gets the total. */
#pragma once

static __device__ double block_sum(double mine, double *scratch) {
    scratch[threadIdx.x] = mine;
    for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
        __syncthreads();
        if (threadIdx.x % (2 * stride) == 0 && threadIdx.x + stride < blockDim.x)
            scratch[threadIdx.x] += scratch[threadIdx.x + stride];
    }
    __syncthreads();
    return scratch[0];
}
