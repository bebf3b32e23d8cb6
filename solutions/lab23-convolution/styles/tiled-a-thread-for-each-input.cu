/* The block is as large as the tile with its halo, and the outer threads only load. */
#include "convolution.h"
#include "cuda_check.h"

enum { SIDE = 32 };

__constant__ float weights[MAX_WIDTH][MAX_WIDTH];

__global__ void kernel(const float *image, float *out, int rows, int cols, int radius) {
    __shared__ float tile[SIDE][SIDE];
    int inner = SIDE - 2 * radius, x = (int)threadIdx.x - radius, y = (int)threadIdx.y - radius;
    int col = blockIdx.x * inner + x, row = blockIdx.y * inner + y;
    bool is_in_image = row >= 0 && row < rows && col >= 0 && col < cols;
    tile[threadIdx.y][threadIdx.x] = is_in_image ? image[row * cols + col] : 0;
    __syncthreads();
    if (is_in_image && x >= 0 && x < inner && y >= 0 && y < inner) {
        float sum = 0;
        for (int i = 0; i <= 2 * radius; i++)
            for (int j = 0; j <= 2 * radius; j++)
                sum = fmaf(weights[i][j], tile[y + i][x + j], sum);
        out[row * cols + col] = sum;
    }
}

void convolve_tiled(const float *image, float *out, int rows, int cols, const float *filter,
                    int radius) {
    int width = 2 * radius + 1, inner = SIDE - 2 * radius;
    float padded[MAX_WIDTH][MAX_WIDTH] = {};
    for (int i = 0; i < width * width; i++)
        padded[i / width][i % width] = filter[i];
    CUDA_CHECK(cudaMemcpyToSymbol(weights, padded, sizeof padded));
    kernel<<<dim3(cols / inner + 1, rows / inner + 1), dim3(SIDE, SIDE)>>>(image, out, rows, cols,
                                                                           radius);
    CUDA_CHECK_LAUNCH();
}
