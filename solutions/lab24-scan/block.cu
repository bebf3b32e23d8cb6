/* The scan by one block, after Kogge and Stone. Each round doubles the run of values that a slot
 * has added up, so 1024 values take 10 rounds. */
#include "cuda_check.h"
#include "scan.h"

enum { MOST = 1024 };

__global__ void block_kernel(const unsigned *in, unsigned *out, int n) {
    __shared__ unsigned sums[MOST];
    unsigned i = threadIdx.x, mine = in[i];
    sums[i] = mine;
    for (unsigned distance = 1; distance < n; distance *= 2) {
        __syncthreads(); /* the last round's sums are all there */
        unsigned earlier = i >= distance ? sums[i - distance] : 0;
        __syncthreads(); /* and have all been read */
        sums[i] += earlier;
    }
    out[i] = sums[i] - mine;
}

void scan_block(const unsigned *in, unsigned *out, int n) {
    if (n == 0)
        return;
    block_kernel<<<1, n>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
