/* Rung 2: a register tile.
 *
 * A thread owns TM × TN elements of C. For each k it reads TM floats of A and TN of B, and adds
 * their outer product to its sums: 16 floats feed 64 multiply-adds.
 */
#include "cuda_check.h"
#include "matmul.h"

enum { BM = 128, BN = 128, BK = 16, TM = 8, TN = 8, THREADS = BM / TM * (BN / TN) };

template <int ROWS, int COLS>
static __device__ void load_tile(float (&tile)[ROWS][COLS], const float *matrix, int rows, int cols,
                                 int top, int left) {
    int x = threadIdx.x % COLS;
#pragma unroll
    for (int turn = 0; turn < ROWS; turn += THREADS / COLS) {
        int y = turn + threadIdx.x / COLS;
        tile[y][x] = top + y < rows && left + x < cols ? matrix[(top + y) * cols + left + x] : 0.0f;
    }
}

/* The bounds hold a thread to 128 registers, so that one block computes while another waits. */
__global__ void __launch_bounds__(THREADS, 2)
    registers_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ float a_tile[BM][BK], b_tile[BK][BN];
    int top = blockIdx.y * BM, left = blockIdx.x * BN;
    int row = threadIdx.x / (BN / TN) * TM, col = threadIdx.x % (BN / TN) * TN;

    /* An array stays in registers only if every index is a constant, so its loops are unrolled. */
    float sums[TM][TN] = {};
    for (int start = 0; start < m; start += BK) {
        load_tile(a_tile, a, n, m, top, start);
        load_tile(b_tile, b, m, p, start, left);
        __syncthreads();
#pragma unroll 2
        for (int k = 0; k < BK; k++) {
            float of_a[TM], of_b[TN];
#pragma unroll
            for (int i = 0; i < TM; i++)
                of_a[i] = a_tile[row + i][k];
#pragma unroll
            for (int j = 0; j < TN; j++)
                of_b[j] = b_tile[k][col + j];
#pragma unroll
            for (int i = 0; i < TM * TN; i++)
                sums[i / TN][i % TN] += of_a[i / TN] * of_b[i % TN];
        }
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < TM; i++)
#pragma unroll
        for (int j = 0; j < TN; j++)
            if (top + row + i < n && left + col + j < p)
                c[(top + row + i) * p + left + col + j] = sums[i][j];
}

void matmul_registers(const float *a, const float *b, float *c, int n, int m, int p) {
    dim3 grid((p + BN - 1) / BN, (n + BM - 1) / BM);
    registers_kernel<<<grid, THREADS>>>(a, b, c, n, m, p);
    CUDA_CHECK_LAUNCH();
}
