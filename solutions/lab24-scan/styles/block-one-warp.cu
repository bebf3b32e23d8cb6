/* One warp: each lane walks 32 values of its own, and shuffles join the lanes. */
#include "scan.h"

__global__ void by_one_warp(const unsigned *in, unsigned *out, unsigned n) {
    unsigned start = 32 * threadIdx.x, end = min(start + 32, n), own = 0;
    for (unsigned at = start; at < end; at++)
        own += in[at];
    unsigned sum = own;
    for (unsigned step = 1; step < 32; step <<= 1) {
        unsigned other = __shfl_up_sync(~0U, sum, step);
        if (threadIdx.x >= step)
            sum += other;
    }
    sum -= own;
    for (unsigned at = start; at < end; sum += in[at++])
        out[at] = sum;
}

void scan_block(const unsigned *in, unsigned *out, int n) {
    by_one_warp<<<1, 32>>>(in, out, n);
}
