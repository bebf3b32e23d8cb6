/* Puzzle 2: double each number. There is one block, and it may have more threads than there are
 * numbers. */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void guard_kernel(const float *in, float *out, int n) {
    /* TODO 1: Do this thread's element, if it has one. */
}

void puzzle_guard(const float *in, float *out, int n) {
    NOT_STARTED();                 /* TODO 2: Delete this line. */
    int threads = (n + 7) / 8 * 8; /* n, rounded up to a multiple of 8 */
    guard_kernel<<<1, threads>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
