/* Puzzle 3: square each number. There are several blocks, and the last may have threads to spare.
 */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void blocks_kernel(const float *in, float *out, int n) {
    /* All threads of the earlier blocks come first, and then those before us in our own. */
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] * in[i];
}

void puzzle_blocks(const float *in, float *out, int n) {
    int threads = 4, blocks = (n + threads - 1) / threads;
    blocks_kernel<<<blocks, threads>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
