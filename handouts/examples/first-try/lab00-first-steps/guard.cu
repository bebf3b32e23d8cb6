/* A first try, with no guard. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void guard_kernel(const float *in, float *out) {
    int i = threadIdx.x;
    out[i] = in[i] + in[i];
}

void puzzle_guard(const float *in, float *out, int n) {
    int threads = (n + 7) / 8 * 8; /* n, rounded up to a multiple of 8 */
    guard_kernel<<<1, threads>>>(in, out);
    CUDA_CHECK_LAUNCH();
}
