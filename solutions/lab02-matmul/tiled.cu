/* C (n×p) = A (n×m) · B (m×p), through tiles in shared memory.
 *
 * A block owns BM × BN elements of C, and goes along m by BK at a time. Each float that it loads
 * serves 32 threads, so it loads 1/32 of naive.cu's 2·n·m·p floats from global memory.
 */
#include "cuda_check.h"
#include "matmul.h"

enum { BM = 32, BN = BM, BK = BM }; /* square, so a thread loads one element of each */

__global__ void tiled_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ float a_tile[BM][BK];
    __shared__ float b_tile[BK][BN];
    unsigned x = threadIdx.x, y = threadIdx.y;
    size_t row = blockIdx.y * BM + y;
    size_t col = blockIdx.x * BN + x;

    /* A thread outside C stays: the others need the elements that it loads. */
    float sum = 0.0f;
    for (size_t start = 0; start < m; start += BK) {
        /* Past an edge a tile holds zeros, which add nothing. */
        a_tile[y][x] = row < n && start + x < m ? a[row * m + start + x] : 0.0f;
        b_tile[y][x] = start + y < m && col < p ? b[(start + y) * p + col] : 0.0f;
        __syncthreads(); /* the tiles are whole */

        for (int k = 0; k < BK; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads(); /* everyone is done with them */
    }
    if (row < n && col < p)
        c[row * p + col] = sum;
}

void matmul_tiled(const float *a, const float *b, float *c, int n, int m, int p) {
    dim3 block(BN, BM);
    dim3 grid((p + BN - 1) / BN, (n + BM - 1) / BM);
    tiled_kernel<<<grid, block>>>(a, b, c, n, m, p);
    CUDA_CHECK_LAUNCH();
}
