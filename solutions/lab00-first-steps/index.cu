/* Puzzle 1: add 10 to each number. There is one block, with a thread for each. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void index_kernel(const float *in, float *out) {
    /* A thread's number takes the place of a loop's counter. */
    int i = threadIdx.x;
    out[i] = in[i] + 10;
}

void puzzle_index(const float *in, float *out, int n) {
    index_kernel<<<1, n>>>(in, out);
    CUDA_CHECK_LAUNCH();
}
