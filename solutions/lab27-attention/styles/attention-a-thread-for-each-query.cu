/* A thread computes all its scores twice: first for their maximum, then for the weights. */
#include "attention.h"
#include "cuda_check.h"

#include <math.h>

__device__ float score(const float *query, const float *key, int d) {
    float dot = 0;
    for (int x = 0; x < d; x++)
        dot += query[x] * key[x];
    return dot * rsqrtf(d);
}

__global__ void kernel(const float *q, const float *k, const float *v, float *out, int n, int d) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n)
        return;
    float peak = -INFINITY, total = 0, sums[MAX_DEPTH] = {};
    for (int j = 0; j < n; j++)
        peak = fmaxf(peak, score(q + row * d, k + j * d, d));
    for (int j = 0; j < n; j++) {
        float weight = __expf(score(q + row * d, k + j * d, d) - peak);
        total += weight;
        for (int x = 0; x < d; x++)
            sums[x] += weight * v[j * d + x];
    }
    for (int x = 0; x < d; x++)
        out[row * d + x] = sums[x] / total;
}

void attention(const float *q, const float *k, const float *v, float *out, int n, int d) {
    if (n > 0 && d > 0)
        kernel<<<(n + 255) / 256, 256>>>(q, k, v, out, n, d);
    CUDA_CHECK_LAUNCH();
}
