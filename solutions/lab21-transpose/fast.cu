/* The transpose at the speed of a copy. Two things are new since tiled.cu.
 *
 * Every access is 16 bytes wide. A thread loads a patch of 4 x 4 floats and turns it in registers,
 * so shared memory only has to move whole patches.
 *
 * Blocks go down `in`, so those that run together write whole rows of `out`. The memory minds
 * scattered writes more than scattered reads.
 */
#include "cuda_check.h"
#include "tiled.cu"
#include "transpose.h"

#include <stdint.h>

enum { PATCH = 4, PATCHES = 16, SIDE = PATCH * PATCHES };

/* A row of the banks holds 8 float4s. In place of padding, each patch's column is scrambled by its
 * row, which spreads any 8 neighbours, across or down, over all banks. */
static __device__ unsigned swizzled(unsigned patch_row, unsigned patch_col) {
    return patch_col ^ (patch_row % 8);
}

__global__ void __launch_bounds__(PATCHES *PATCHES)
    fast_kernel(const float *in, float *out, int rows, int cols, int down) {
    __shared__ float4 turned[PATCHES][PATCH][PATCHES]; /* the tile, as it will lie in `out` */
    unsigned top = blockIdx.x % down * SIDE, left = blockIdx.x / down * SIDE;
    unsigned x = threadIdx.x, y = threadIdx.y;

    size_t row = top + PATCH * y, col = left + PATCH * x;
    if (row < rows && col < cols) {
        float4 p[PATCH];
        for (int i = 0; i < PATCH; i++)
            p[i] = *(const float4 *)&in[(row + i) * cols + col];
        turned[x][0][swizzled(x, y)] = make_float4(p[0].x, p[1].x, p[2].x, p[3].x);
        turned[x][1][swizzled(x, y)] = make_float4(p[0].y, p[1].y, p[2].y, p[3].y);
        turned[x][2][swizzled(x, y)] = make_float4(p[0].z, p[1].z, p[2].z, p[3].z);
        turned[x][3][swizzled(x, y)] = make_float4(p[0].w, p[1].w, p[2].w, p[3].w);
    }
    __syncthreads();

    row = top + PATCH * x, col = left + PATCH * y;
    if (row < rows && col < cols)
        for (int i = 0; i < PATCH; i++)
            *(float4 *)&out[(col + i) * rows + row] = turned[y][i][swizzled(y, x)];
}

void transpose_fast(const float *in, float *out, int rows, int cols) {
    bool is_aligned = ((uintptr_t)in | (uintptr_t)out) % sizeof(float4) == 0;
    bool has_whole_patches = rows % PATCH == 0 && cols % PATCH == 0;
    if (!is_aligned || !has_whole_patches || rows == 0 || cols == 0) {
        transpose_tiled(in, out, rows, cols);
        return;
    }
    int across = (cols - 1) / SIDE + 1, down = (rows - 1) / SIDE + 1;
    fast_kernel<<<across * down, dim3(PATCHES, PATCHES)>>>(in, out, rows, cols, down);
    CUDA_CHECK_LAUNCH();
}
