/* Convolution from a tile in shared memory.
 *
 * A block computes TILE × TILE results. It first loads those pixels and the halo around them, once
 * each. At radius 3 that is 22² loads for 16² results: 1.9 a pixel, in place of 49.
 */
#include "convolution.h"
#include "cuda_check.h"

enum { TILE = 16, MAX_SIDE = TILE + 2 * MAX_RADIUS };

/* A warp covers two rows of 16. With rows this far apart, the two use different banks. */
enum { PITCH = 48 };

__constant__ float weights[MAX_WIDTH * MAX_WIDTH];

__global__ void tiled_kernel(const float *image, float *out, int rows, int cols, int radius,
                             int tiles_across) {
    __shared__ float tile[MAX_SIDE][PITCH];
    int top = blockIdx.x / tiles_across * TILE, left = blockIdx.x % tiles_across * TILE;

    /* There are more pixels than threads. Even a thread with no result of its own helps to load. */
    int side = TILE + 2 * radius;
    for (int i = threadIdx.y; i < side; i += TILE) {
        for (int j = threadIdx.x; j < side; j += TILE) {
            int y = top - radius + i, x = left - radius + j;
            bool is_inside = y >= 0 && y < rows && x >= 0 && x < cols;
            tile[i][j] = is_inside ? image[y * cols + x] : 0;
        }
    }
    __syncthreads();

    int row = top + threadIdx.y, col = left + threadIdx.x, width = 2 * radius + 1;
    if (row >= rows || col >= cols)
        return;
    float sum = 0;
    for (int i = 0; i < width; i++)
        for (int j = 0; j < width; j++)
            sum += weights[i * width + j] * tile[threadIdx.y + i][threadIdx.x + j];
    out[row * cols + col] = sum;
}

void convolve_tiled(const float *image, float *out, int rows, int cols, const float *filter,
                    int radius) {
    if (rows == 0 || cols == 0)
        return;
    int width = 2 * radius + 1;
    CUDA_CHECK(cudaMemcpyToSymbol(weights, filter, width * width * sizeof(float)));

    int across = (cols - 1) / TILE + 1, down = (rows - 1) / TILE + 1;
    tiled_kernel<<<across * down, dim3(TILE, TILE)>>>(image, out, rows, cols, radius, across);
    CUDA_CHECK_LAUNCH();
}
