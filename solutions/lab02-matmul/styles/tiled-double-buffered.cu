/* Two sets of tiles in dynamic shared memory, so one barrier a step is enough. */
#include "matmul.h"

#include <cooperative_groups.h>

constexpr int TILE = 8;

struct Tiles {
    float a[TILE][TILE], b[TILE][TILE];
};

__device__ float element(const float *matrix, int rows, int cols, int row, int col) {
    return row < rows && col < cols ? matrix[(size_t)row * cols + col] : 0.0f;
}

__global__ void kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    extern __shared__ Tiles tiles[];
    auto block = cooperative_groups::this_thread_block();
    int x = block.thread_index().x, y = block.thread_index().y;
    int row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
    float sum = 0;
    for (int step = 0; step * TILE < m; step++) {
        Tiles &now = tiles[step & 1];
        now.a[y][x] = element(a, n, m, row, step * TILE + x);
        now.b[y][x] = element(b, m, p, step * TILE + y, col);
        block.sync();
#pragma unroll
        for (int k = 0; k < TILE; k++)
            sum += now.a[y][k] * now.b[k][x];
    }
    if (row < n && col < p)
        c[(size_t)row * p + col] = sum;
}

void matmul_tiled(const float *a, const float *b, float *c, int n, int m, int p) {
    dim3 grid((p + TILE - 1) / TILE, (n + TILE - 1) / TILE);
    kernel<<<grid, dim3(TILE, TILE), 2 * sizeof(Tiles)>>>(a, b, c, n, m, p);
}
