/* Puzzle 4: change the sign of each number. There are only 8 threads, however many numbers there
 * are. */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void stride_kernel(const float *in, float *out, int n) {
    /* TODO 1: Do this thread's element, and then its share of those beyond the grid. */
}

void puzzle_stride(const float *in, float *out, int n) {
    NOT_STARTED(); /* TODO 2: Delete this line. */
    stride_kernel<<<2, 4>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
