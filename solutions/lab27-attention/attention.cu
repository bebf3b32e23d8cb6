/* Fused attention: a warp for each query, and the keys in tiles of 32.
 *
 * Lane j scores key j of the tile. The online softmax turns the scores into weights, and the lanes
 * then share the columns of the weighted sum of values. A score lives only in a register.
 */
#include "attention.h"
#include "cuda_check.h"

#include <math.h>

enum { WARP = 32, WARPS = 8, TILE = WARP, COLUMNS = MAX_DEPTH / WARP };
const unsigned ALL_LANES = 0xFFFFFFFF;

__device__ float warp_max(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
}

__global__ void attention_kernel(const float *q, const float *k, const float *v, float *out, int n,
                                 int d) {
    /* The lanes read down a column of the keys, which the extra float spreads over all banks. */
    __shared__ float keys[TILE][MAX_DEPTH + 1], values[TILE][MAX_DEPTH];
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP, row = blockIdx.x * WARPS + warp;
    const float *query = q + min(row, n - 1) * d; /* a spare warp stays, to load and to wait */

    float peak = -INFINITY, total = 0, sums[COLUMNS] = {};
    for (int first = 0; first < n; first += TILE) {
        int count = min(TILE, n - first);
        for (int j = warp; j < count; j += WARPS) {
            for (int x = lane; x < d; x += WARP) {
                keys[j][x] = k[(first + j) * d + x];
                values[j][x] = v[(first + j) * d + x];
            }
        }
        __syncthreads();

        float score = -INFINITY; /* a key past the end gets the weight 0 */
        if (lane < count) {
            float dot = 0;
            for (int x = 0; x < d; x++)
                dot += query[x] * keys[lane][x];
            score = dot / sqrtf(d);
        }

        float new_peak = fmaxf(peak, warp_max(score));
        float shrink = expf(peak - new_peak), own_weight = expf(score - new_peak);
        peak = new_peak;
        total *= shrink;
        for (int c = 0; c < COLUMNS; c++)
            sums[c] *= shrink;

        for (int j = 0; j < count; j++) {
            float weight = __shfl_sync(ALL_LANES, own_weight, j);
            total += weight;
            for (int c = 0; c < COLUMNS; c++)
                if (c * WARP + lane < d)
                    sums[c] += weight * values[j][c * WARP + lane];
        }
        __syncthreads(); /* before the next tile overwrites this one */
    }

    for (int c = 0; c < COLUMNS; c++)
        if (row < n && c * WARP + lane < d)
            out[row * d + c * WARP + lane] = sums[c] / total;
}

void attention(const float *q, const float *k, const float *v, float *out, int n, int d) {
    if (n == 0 || d == 0)
        return;
    attention_kernel<<<(n - 1) / WARPS + 1, WARPS * WARP>>>(q, k, v, out, n, d);
    CUDA_CHECK_LAUNCH();
}
