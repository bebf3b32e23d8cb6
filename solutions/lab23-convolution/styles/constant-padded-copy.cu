/* The image is copied into a frame of zeros, so the kernel tests nothing. The filter is a
 * parameter. */
#include "convolution.h"
#include "cuda_check.h"

#include <string.h>

struct Filter {
    float weights[MAX_WIDTH * MAX_WIDTH];
};

__global__ void framed_kernel(const float *framed, float *out, int rows, int cols, int width,
                              const __grid_constant__ Filter filter) {
    int pixel = blockIdx.x * blockDim.x + threadIdx.x, row = pixel / cols, col = pixel % cols;
    if (row >= rows)
        return;
    float sum = 0;
    for (int i = 0; i < width; i++)
        for (int j = 0; j < width; j++)
            sum += filter.weights[i * width + j] * framed[(row + i) * (cols + width - 1) + col + j];
    out[pixel] = sum;
}

void convolve_constant(const float *image, float *out, int rows, int cols, const float *filter,
                       int radius) {
    if (rows == 0 || cols == 0)
        return;
    int width = 2 * radius + 1;
    Filter copy = {};
    memcpy(copy.weights, filter, sizeof(float) * width * width);

    size_t pitch = cols + width - 1, bytes = sizeof(float) * pitch * (rows + width - 1);
    float *framed;
    CUDA_CHECK(cudaMalloc(&framed, bytes));
    CUDA_CHECK(cudaMemset(framed, 0, bytes));
    CUDA_CHECK(cudaMemcpy2D(framed + radius * pitch + radius, sizeof(float) * pitch, image,
                            sizeof(float) * cols, sizeof(float) * cols, rows,
                            cudaMemcpyDeviceToDevice));
    framed_kernel<<<(rows * cols + 255) / 256, 256>>>(framed, out, rows, cols, width, copy);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFree(framed));
}
