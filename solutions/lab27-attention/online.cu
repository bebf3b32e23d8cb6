/* Softmax in two passes: the maximum and the sum are found together.
 *
 * A sum of exponentials is kept relative to the largest number so far. When a larger one comes, the
 * sum is scaled down to match. The same rule joins a number to a sum, and one lane's sum to
 * another's.
 */
#include "attention.h"
#include "cuda_check.h"

#include <float.h>

enum { WARP = 32, WARPS = 4 };
const unsigned ALL_LANES = 0xFFFFFFFF;

/* It stands for total · exp(peak). */
struct Sum {
    float peak, total;
};

__device__ Sum join(Sum a, Sum b) {
    float peak = fmaxf(a.peak, b.peak);
    return {peak, a.total * expf(a.peak - peak) + b.total * expf(b.peak - peak)};
}

__global__ void online_kernel(const float *in, float *out, int rows, int cols) {
    int row = blockIdx.x * WARPS + threadIdx.x / WARP, lane = threadIdx.x % WARP;
    if (row >= rows)
        return;
    in += row * cols;
    out += row * cols;

    /* Not -INFINITY: joining two idle lanes would subtract it from itself, which gives NaN. */
    Sum sum = {-FLT_MAX, 0};
    for (int i = lane; i < cols; i += WARP)
        sum = join(sum, {in[i], 1});
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        sum = join(sum, {__shfl_xor_sync(ALL_LANES, sum.peak, distance),
                         __shfl_xor_sync(ALL_LANES, sum.total, distance)});

    for (int i = lane; i < cols; i += WARP)
        out[i] = expf(in[i] - sum.peak) / sum.total;
}

void softmax_online(const float *in, float *out, int rows, int cols) {
    if (rows == 0)
        return;
    online_kernel<<<(rows - 1) / WARPS + 1, WARPS * WARP>>>(in, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
