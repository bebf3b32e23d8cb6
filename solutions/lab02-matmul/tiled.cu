/* C (n×p) = A (n×m) · B (m×p), through tiles in shared memory.
 *
 * A block owns one tile of C. Each float that it loads serves TILE threads, so global loads fall
 * from naive.cu's 2·n·m·p floats to 2·n·m·p / TILE.
 */
#include "cuda_check.h"
#include "matmul.h"

enum { TILE = 32 }; /* a row of a tile is one warp */

__global__ void tiled_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE];
    unsigned x = threadIdx.x, y = threadIdx.y;
    size_t row = blockIdx.y * TILE + y;
    size_t col = blockIdx.x * TILE + x;

    /* A thread outside C stays: the others need the elements that it loads. */
    float sum = 0.0f;
    for (size_t start = 0; start < m; start += TILE) {
        /* Past an edge a tile holds zeros, which add nothing. */
        a_tile[y][x] = row < n && start + x < m ? a[row * m + start + x] : 0.0f;
        b_tile[y][x] = start + y < m && col < p ? b[(start + y) * p + col] : 0.0f;
        __syncthreads(); /* the tiles are whole */

        for (int k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads(); /* everyone is done with them */
    }
    if (row < n && col < p)
        c[row * p + col] = sum;
}

void matmul_tiled(const float *a, const float *b, float *c, int n, int m, int p) {
    dim3 block(TILE, TILE);
    dim3 grid((p + TILE - 1) / TILE, (n + TILE - 1) / TILE);
    tiled_kernel<<<grid, block>>>(a, b, c, n, m, p);
    CUDA_CHECK_LAUNCH();
}
