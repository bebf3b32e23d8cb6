/* A kernel's parameters are constant memory too. The grid strides over the pixels. */
#include "convolution.h"
#include "cuda_check.h"

#include <algorithm>

struct Filter {
    float weights[MAX_WIDTH * MAX_WIDTH];
};

__global__ void kernel(const float *image, float *out, int rows, int cols, Filter filter, int r) {
    for (int at = blockIdx.x * blockDim.x + threadIdx.x; at < rows * cols;
         at += gridDim.x * blockDim.x) {
        int row = at / cols, col = at % cols;
        double sum = 0;
        for (int x = max(-r, -col); x <= min(r, cols - 1 - col); x++)
            for (int y = max(-r, -row); y <= min(r, rows - 1 - row); y++)
                sum += (double)filter.weights[(y + r) * (2 * r + 1) + x + r] *
                       image[at + y * cols + x];
        out[at] = (float)sum;
    }
}

void convolve_constant(const float *image, float *out, int rows, int cols, const float *filter,
                       int radius) {
    Filter copy = {};
    std::copy_n(filter, (2 * radius + 1) * (2 * radius + 1), copy.weights);
    kernel<<<24, 128>>>(image, out, rows, cols, copy, radius);
    CUDA_CHECK_LAUNCH();
}
