/* Puzzle 7: find how much each number differs from the one before. There is one block, with a
 * thread for each, and each number may be read from `in` only once. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void neighbour_kernel(const float *in, float *out) {
    /* A cell is written by one thread and read by the next, so a barrier lies between. */
    __shared__ float copy[1024];
    int i = threadIdx.x;
    copy[i] = in[i];
    __syncthreads();
    out[i] = i > 0 ? copy[i] - copy[i - 1] : 0;
}

void puzzle_neighbour(const float *in, float *out, int n) {
    neighbour_kernel<<<1, n>>>(in, out);
    CUDA_CHECK_LAUNCH();
}
