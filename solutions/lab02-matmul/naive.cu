/* C (n×p) = A (n×m) · B (m×p), with one thread for each element of C.
 *
 * x runs along a row, so neighbouring threads read one element of A and neighbouring elements of B:
 * the loads coalesce. Still, every multiply-add costs two loads, 2·n·m·p floats in all.
 */
#include "cuda_check.h"
#include "matmul.h"

__global__ void naive_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    size_t row = blockIdx.y * blockDim.y + threadIdx.y;
    size_t col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n || col >= p)
        return;

    float sum = 0.0f;
    for (size_t k = 0; k < m; k++)
        sum += a[row * m + k] * b[k * p + col];
    c[row * p + col] = sum;
}

void matmul_naive(const float *a, const float *b, float *c, int n, int m, int p, int block_rows,
                  int block_cols) {
    dim3 block(block_cols, block_rows);
    dim3 grid((p + block_cols - 1) / block_cols, (n + block_rows - 1) / block_rows); /* round up */
    naive_kernel<<<grid, block>>>(a, b, c, n, m, p);
    CUDA_CHECK_LAUNCH();
}
