/* Tiles of 16 that are never padded: what lies past an edge is neither loaded nor stored. */
#include "matmul.h"

#define T 16

__global__ void kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ float as[T][T + 1], bs[T][T + 1];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * T + ty, col = blockIdx.x * T + tx;
    float sum = 0;
    for (int t = 0; t < m; t += T) {
        int depth = min(T, m - t);
        __syncthreads();
        if (row < n && tx < depth)
            as[ty][tx] = a[row * m + t + tx];
        if (col < p && ty < depth)
            bs[ty][tx] = b[(t + ty) * p + col];
        __syncthreads();
        for (int k = 0; k < depth; k++) /* threads outside c compute garbage, and discard it */
            sum = fmaf(as[ty][k], bs[k][tx], sum);
    }
    if (row < n && col < p)
        c[row * p + col] = sum;
}

void matmul_tiled(const float *a, const float *b, float *c, int n, int m, int p) {
    kernel<<<dim3((p + T - 1) / T, (n + T - 1) / T), dim3(T, T)>>>(a, b, c, n, m, p);
}
