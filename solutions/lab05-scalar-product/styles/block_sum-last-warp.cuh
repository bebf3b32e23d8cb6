/* Halving from the largest block there can be; the last warp goes on alone, with __syncwarp. */
#pragma once

static __device__ double block_sum(double mine, double *scratch) {
    volatile double *values = scratch;
    unsigned me = threadIdx.x;
    values[me] = mine;
    __syncthreads();
    for (unsigned half = 512; half >= 32; half >>= 1) {
        if (me < half && me + half < blockDim.x)
            values[me] = mine += values[me + half];
        __syncthreads();
    }
    for (unsigned half = 16; me < 32 && half > 0; half >>= 1) {
        if (me + half < blockDim.x)
            mine += values[me + half];
        __syncwarp();
        values[me] = mine;
        __syncwarp();
    }
    return mine;
}
