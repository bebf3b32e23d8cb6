/* Puzzle 3: square each number. There are several blocks, and the last may have threads to spare.
 */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void blocks_kernel(const float *in, float *out, int n) {
    /* TODO 1: Find this thread's number in the whole grid, and do that element, if there is one. */
}

void puzzle_blocks(const float *in, float *out, int n) {
    NOT_STARTED(); /* TODO 2: Delete this line. */
    int threads = 4, blocks = (n + threads - 1) / threads;
    blocks_kernel<<<blocks, threads>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
