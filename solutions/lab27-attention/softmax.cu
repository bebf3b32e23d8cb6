/* Softmax with a warp for each row, in three passes: the maximum, the sum, the results.
 *
 * Subtracting the maximum changes nothing on paper. In floats it keeps every exponential at or
 * below 1, and the sum at or above 1, so nothing overflows and nothing is divided by 0.
 */
#include "attention.h"
#include "cuda_check.h"

#include <math.h>

enum { WARP = 32, WARPS = 4 };
const unsigned ALL_LANES = 0xFFFFFFFF;

/* Partners swap their values, so every lane ends with the result. */
__device__ float warp_max(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
}

__device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

__global__ void softmax_kernel(const float *in, float *out, int rows, int cols) {
    int row = blockIdx.x * WARPS + threadIdx.x / WARP, lane = threadIdx.x % WARP;
    if (row >= rows)
        return;
    in += row * cols;
    out += row * cols;

    float peak = -INFINITY;
    for (int i = lane; i < cols; i += WARP)
        peak = fmaxf(peak, in[i]);
    peak = warp_max(peak);

    float total = 0;
    for (int i = lane; i < cols; i += WARP)
        total += expf(in[i] - peak);
    total = warp_sum(total);

    for (int i = lane; i < cols; i += WARP)
        out[i] = expf(in[i] - peak) / total;
}

void softmax_rows(const float *in, float *out, int rows, int cols) {
    if (rows == 0)
        return;
    softmax_kernel<<<(rows - 1) / WARPS + 1, WARPS * WARP>>>(in, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
