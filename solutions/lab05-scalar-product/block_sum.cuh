/* The sum over a block, as a tree: ⌈log₂ threads⌉ rounds, each folding the upper half of the values
 * onto the lower half. Every thread calls it, and thread 0 gets the total.
 */
#ifndef BLOCK_SUM_CUH
#define BLOCK_SUM_CUH

static __device__ double block_sum(double mine, double *scratch) {
    unsigned me = threadIdx.x;
    scratch[me] = mine;
    __syncthreads();

    for (unsigned count = blockDim.x; count > 1;) {
        unsigned kept = (count + 1) / 2; /* round up, or an odd count would lose a value */
        if (me + kept < count)
            scratch[me] += scratch[me + kept];
        __syncthreads(); /* outside the if: every thread must arrive */
        count = kept;
    }
    /* Each thread reads only its own slot, so the block may call again at once. */
    return scratch[me];
}

#endif
