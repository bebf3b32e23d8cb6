/* Puzzle 2: double each number. There is one block, and it may have more threads than there are
 * numbers. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void guard_kernel(const float *in, float *out, int n) {
    /* The guard takes the place of a loop's condition, and keeps spare threads idle. */
    int i = threadIdx.x;
    if (i < n)
        out[i] = 2 * in[i];
}

void puzzle_guard(const float *in, float *out, int n) {
    int threads = (n + 7) / 8 * 8; /* n, rounded up to a multiple of 8 */
    guard_kernel<<<1, threads>>>(in, out, n);
    CUDA_CHECK_LAUNCH();
}
