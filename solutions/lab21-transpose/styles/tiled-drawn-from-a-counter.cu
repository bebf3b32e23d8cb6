/* A fixed number of blocks draw tiles from a counter until none is left. */
#include "cuda_check.h"
#include "transpose.h"

enum { TILE = 32, WARPS = 8, BLOCKS = 264 };

__device__ int next_tile;

__global__ void drawing_kernel(const float *in, float *out, int rows, int cols) {
    __shared__ float tile[TILE][TILE + 1];
    __shared__ int drawn;
    int across = (cols + TILE - 1) / TILE, down = (rows + TILE - 1) / TILE, x = threadIdx.x;
    for (;;) {
        if (x == 0 && threadIdx.y == 0)
            drawn = atomicAdd(&next_tile, 1);
        __syncthreads();
        if (drawn >= across * down)
            return;
        int top = drawn / across * TILE, left = drawn % across * TILE;
        for (int y = threadIdx.y; y < TILE; y += WARPS)
            if (top + y < rows && left + x < cols)
                tile[y][x] = in[(top + y) * cols + left + x];
        __syncthreads();
        for (int y = threadIdx.y; y < TILE; y += WARPS)
            if (left + y < cols && top + x < rows)
                out[(left + y) * rows + top + x] = tile[x][y];
    }
}

void transpose_tiled(const float *in, float *out, int rows, int cols) {
    int first = 0;
    CUDA_CHECK(cudaMemcpyToSymbol(next_tile, &first, sizeof first));
    drawing_kernel<<<BLOCKS, dim3(TILE, WARPS)>>>(in, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
