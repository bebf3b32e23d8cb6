/* A one-dimensional grid of the given blocks, a sum in double, and a clearing kernel beside it. */
#include "matmul.h"

__global__ void clear(float *c, size_t count) {
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < count)
        c[i] = 0;
}

template <typename Sum>
__global__ void multiply(const float *__restrict__ a, const float *__restrict__ b, float *c, int n,
                         int m, int p, unsigned across) {
    size_t row = blockIdx.x / across * blockDim.y + threadIdx.y;
    size_t col = blockIdx.x % across * blockDim.x + threadIdx.x;
    if (row >= n || col >= p)
        return;
    Sum sum = 0;
    const float *down = b + col;
    for (const float *along = a + row * m; along < a + (row + 1) * m; along++, down += p)
        sum += (Sum)*along * __ldg(down);
    c[row * p + col] = (float)sum;
}

void matmul_naive(const float *a, const float *b, float *c, int n, int m, int p, int block_rows,
                  int block_cols) {
    size_t count = (size_t)n * p;
    clear<<<(count + 127) / 128, 128>>>(c, count);
    unsigned across = (p - 1) / block_cols + 1, down = (n - 1) / block_rows + 1;
    multiply<double><<<across * down, dim3(block_cols, block_rows)>>>(a, b, c, n, m, p, across);
}
