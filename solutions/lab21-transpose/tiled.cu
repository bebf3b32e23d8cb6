/* The transpose through shared memory. The turn is made inside the tile, so a warp runs along a row
 * both when it reads `in` and when it writes `out`. */
#include "cuda_check.h"
#include "transpose.h"

enum { TILE = 32 };
enum { PASS_ROWS = 8 }; /* fewer than a tile has, so each thread has four loads in flight */

/* Tiles are numbered row by row, `across` to a row: a grid's y would end at 65535. */
__global__ void tiled_kernel(const float *in, float *out, int rows, int cols, int across) {
    __shared__ float tile[TILE][TILE + 1]; /* the spare column spreads a column over all banks */
    unsigned top = blockIdx.x / across * TILE, left = blockIdx.x % across * TILE;
    unsigned x = threadIdx.x;

    for (unsigned pass = 0, y = threadIdx.y; pass < TILE / PASS_ROWS; pass++, y += PASS_ROWS)
        if (top + y < rows && left + x < cols)
            tile[y][x] = in[(size_t)(top + y) * cols + left + x];
    __syncthreads();
    for (unsigned pass = 0, y = threadIdx.y; pass < TILE / PASS_ROWS; pass++, y += PASS_ROWS)
        if (left + y < cols && top + x < rows)
            out[(size_t)(left + y) * rows + top + x] = tile[x][y];
}

void transpose_tiled(const float *in, float *out, int rows, int cols) {
    if (rows == 0 || cols == 0)
        return;
    int across = (cols - 1) / TILE + 1, down = (rows - 1) / TILE + 1;
    tiled_kernel<<<across * down, dim3(TILE, PASS_ROWS)>>>(in, out, rows, cols, across);
    CUDA_CHECK_LAUNCH();
}
