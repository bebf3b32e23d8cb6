/* Rung 1: a column of results for each thread.
 *
 * tiled.cu reads two floats from shared memory for each multiply-add. Here a thread owns TM
 * elements of one column of C, which all need the same float of B: TM + 1 floats feed TM of them.
 */
#include "cuda_check.h"
#include "matmul.h"

enum { BM = 64, BN = 64, BK = 16, TM = 8, THREADS = BM / TM * BN };

/* A tile no longer has an element for each thread, so the threads take its elements in turns. */
template <int ROWS, int COLS>
static __device__ void load_tile(float (&tile)[ROWS][COLS], const float *matrix, int rows, int cols,
                                 int top, int left) {
#pragma unroll
    for (int turn = 0; turn < ROWS * COLS; turn += THREADS) {
        int y = (turn + threadIdx.x) / COLS, x = (turn + threadIdx.x) % COLS;
        tile[y][x] = top + y < rows && left + x < cols ? matrix[(top + y) * cols + left + x] : 0.0f;
    }
}

__global__ void __launch_bounds__(THREADS)
    column_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ float a_tile[BM][BK], b_tile[BK][BN];
    int top = blockIdx.y * BM, left = blockIdx.x * BN;
    int row = threadIdx.x / BN * TM, col = threadIdx.x % BN; /* within the block's tile */

    float sums[TM] = {};
    for (int start = 0; start < m; start += BK) {
        load_tile(a_tile, a, n, m, top, start);
        load_tile(b_tile, b, m, p, start, left);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < BK; k++) {
            float of_b = b_tile[k][col];
#pragma unroll
            for (int i = 0; i < TM; i++)
                sums[i] += a_tile[row + i][k] * of_b;
        }
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < TM; i++)
        if (top + row + i < n && left + col < p)
            c[(top + row + i) * p + left + col] = sums[i]; /* below 2³⁰, so an int will do */
}

void matmul_column(const float *a, const float *b, float *c, int n, int m, int p) {
    dim3 grid((p + BN - 1) / BN, (n + BM - 1) / BM);
    column_kernel<<<grid, THREADS>>>(a, b, c, n, m, p);
    CUDA_CHECK_LAUNCH();
}
