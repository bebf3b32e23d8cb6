/* The transpose with a thread for each element. A warp reads 32 neighbours in a row of `in`, and
 * writes them down a column of `out`: 4 sectors are loaded, and 32 are stored. */
#include "cuda_check.h"
#include "transpose.h"

enum { BLOCK_COLS = 32, BLOCK_ROWS = 8, MAX_GRID_ROWS = 65535 };

/* The loop goes round only once, unless the matrix is taller than a grid can be. */
__global__ void naive_kernel(const float *in, float *out, int rows, int cols) {
    size_t col = blockIdx.x * BLOCK_COLS + threadIdx.x;
    size_t row = blockIdx.y * BLOCK_ROWS + threadIdx.y;
    for (; row < rows && col < cols; row += gridDim.y * BLOCK_ROWS)
        out[col * rows + row] = in[row * cols + col];
}

void transpose_naive(const float *in, float *out, int rows, int cols) {
    if (rows == 0 || cols == 0)
        return;
    int across = (cols - 1) / BLOCK_COLS + 1;
    int down = rows < MAX_GRID_ROWS * BLOCK_ROWS ? (rows - 1) / BLOCK_ROWS + 1 : MAX_GRID_ROWS;
    naive_kernel<<<dim3(across, down), dim3(BLOCK_COLS, BLOCK_ROWS)>>>(in, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
