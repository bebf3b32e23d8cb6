/* Convolution with one thread for each pixel, and the filter in constant memory.
 *
 * All lanes of a warp want the same weight at the same moment, and the constant cache hands it to
 * them in one step. The pixels still cost a global load for every multiply-add.
 */
#include "convolution.h"
#include "cuda_check.h"

enum { TILE = 16 };

__constant__ float weights[MAX_WIDTH * MAX_WIDTH];

__global__ void convolve_kernel(const float *image, float *out, int rows, int cols, int radius,
                                int tiles_across) {
    int row = blockIdx.x / tiles_across * TILE + threadIdx.y;
    int col = blockIdx.x % tiles_across * TILE + threadIdx.x;
    if (row >= rows || col >= cols)
        return;

    int width = 2 * radius + 1;
    float sum = 0;
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < width; j++) {
            int y = row - radius + i, x = col - radius + j;
            if (y >= 0 && y < rows && x >= 0 && x < cols)
                sum += weights[i * width + j] * image[y * cols + x];
        }
    }
    out[row * cols + col] = sum;
}

void convolve_constant(const float *image, float *out, int rows, int cols, const float *filter,
                       int radius) {
    if (rows == 0 || cols == 0)
        return;
    int width = 2 * radius + 1;
    CUDA_CHECK(cudaMemcpyToSymbol(weights, filter, width * width * sizeof(float)));

    /* The tiles are numbered along x, since a grid is at most 65535 blocks high. */
    int across = (cols - 1) / TILE + 1, down = (rows - 1) / TILE + 1;
    convolve_kernel<<<across * down, dim3(TILE, TILE)>>>(image, out, rows, cols, radius, across);
    CUDA_CHECK_LAUNCH();
}
