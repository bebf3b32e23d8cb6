/* Puzzle 1: add 10 to each number. There is one block, with a thread for each. */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void index_kernel(const float *in, float *out) {
    /* TODO 1: Find this thread's number, and do the element with that index. */
}

void puzzle_index(const float *in, float *out, int n) {
    NOT_STARTED(); /* TODO 2: Delete this line. */
    index_kernel<<<1, n>>>(in, out);
    CUDA_CHECK_LAUNCH();
}
