/* Small padded tiles, turned as they are stored. Every request has one conflict. */
#include "transpose.h"

enum { SIDE = 16 };

__global__ void turn(const float *in, float *out, int rows, int cols) {
    __shared__ float cells[SIDE][SIDE + 1];
    unsigned x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * SIDE, top = blockIdx.y * SIDE;
    cells[x][y] = top + y < rows && left + x < cols ? in[(top + y) * cols + left + x] : 0;
    __syncthreads();
    if (left + y < cols && top + x < rows)
        out[(left + y) * rows + top + x] = cells[y][x];
}

void transpose_tiled(const float *in, float *out, int rows, int cols) {
    dim3 grid((cols + SIDE - 1) / SIDE, (rows + SIDE - 1) / SIDE);
    if (rows > 0 && cols > 0)
        turn<<<grid, dim3(SIDE, SIDE)>>>(in, out, rows, cols);
}
