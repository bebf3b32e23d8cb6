/* Shuffles within each warp, the last of which may be partial, and then across the warps. */
#pragma once

static __device__ double warp_sum(double value, unsigned lanes) {
    unsigned mask = lanes == 32 ? ~0U : (1U << lanes) - 1;
    for (unsigned offset = 16; offset > 0; offset /= 2) {
        double other = __shfl_down_sync(mask, value, offset);
        if (threadIdx.x % 32 + offset < lanes)
            value += other;
    }
    return value;
}

static __device__ double block_sum(double mine, double *scratch) {
    unsigned warp = threadIdx.x / 32, warps = (blockDim.x + 31) / 32;
    mine = warp_sum(mine, min(32U, blockDim.x - 32 * warp));
    if (threadIdx.x % 32 == 0)
        scratch[warp] = mine;
    __syncthreads();
    return threadIdx.x < warps ? warp_sum(scratch[threadIdx.x], warps) : 0;
}
