/* Convolution in registers. A thread owns a patch of ROWS × 4 results. It loads each row of pixels
 * that the patch needs once, 16 bytes at a time, and adds it to every result within reach.
 *
 * The radius is a template parameter, so all loops unroll, the arrays are registers, and each
 * weight is an operand of its multiply-add. Neighbouring patches find their common pixels in the
 * cache, which does what a tile in shared memory would, with no barrier.
 */
#include "convolution.h"
#include "cuda_check.h"

#include <stdint.h>
#include <string.h>

enum { LANES = 32, WARPS = 4, ROWS = 8 };

/* A kernel's parameters lie in constant memory too, and travel with the launch. */
struct Filter {
    float weights[MAX_WIDTH * MAX_WIDTH];
};

__device__ float4 load_or_zeros(const float *image, int row, int col, int rows, int cols) {
    bool is_inside = (unsigned)row < (unsigned)rows && (unsigned)col < (unsigned)cols;
    return is_inside ? *(const float4 *)&image[row * cols + col] : float4{};
}

template <int RADIUS>
__global__ void patch_kernel(const float *__restrict__ image, float *__restrict__ out, int rows,
                             int cols, int blocks_across, Filter filter) {
    const int width = 2 * RADIUS + 1;
    int left = (blockIdx.x % blocks_across * LANES + threadIdx.x) * 4;
    int top = (blockIdx.x / blocks_across * WARPS + threadIdx.y) * ROWS;

    float sums[ROWS][4] = {};
#pragma unroll
    for (int y = -RADIUS; y < ROWS + RADIUS; y++) {
        float4 a = load_or_zeros(image, top + y, left - 4, rows, cols);
        float4 b = load_or_zeros(image, top + y, left, rows, cols);
        float4 c = load_or_zeros(image, top + y, left + 4, rows, cols);
        float pixels[12] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w};
#pragma unroll
        for (int i = 0; i < width; i++) {
            int row = y + RADIUS - i; /* the result for which these pixels lie under filter row i */
            if (row < 0 || row >= ROWS)
                continue;
#pragma unroll
            for (int j = 0; j < width; j++)
#pragma unroll
                for (int x = 0; x < 4; x++)
                    sums[row][x] += filter.weights[i * width + j] * pixels[4 + x + j - RADIUS];
        }
    }
#pragma unroll
    for (int y = 0; y < ROWS; y++)
        if (top + y < rows && left < cols)
            *(float4 *)&out[(top + y) * cols + left] =
                make_float4(sums[y][0], sums[y][1], sums[y][2], sums[y][3]);
}

/* For all that the patches do not suit. */
__global__ void pixel_kernel(const float *image, float *out, int rows, int cols, int radius,
                             const __grid_constant__ Filter filter) {
    unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
    int row = pixel / cols, col = pixel % cols, width = 2 * radius + 1;
    if (row >= rows)
        return;
    float sum = 0;
    for (int y = max(row - radius, 0); y <= min(row + radius, rows - 1); y++)
        for (int x = max(col - radius, 0); x <= min(col + radius, cols - 1); x++)
            sum +=
                filter.weights[(y - row + radius) * width + x - col + radius] * image[y * cols + x];
    out[pixel] = sum;
}

void convolve_fast(const float *image, float *out, int rows, int cols, const float *filter,
                   int radius) {
    if (rows == 0 || cols == 0)
        return;
    Filter copy = {};
    memcpy(copy.weights, filter, (2 * radius + 1) * (2 * radius + 1) * sizeof(float));

    bool is_aligned = cols % 4 == 0 && ((uintptr_t)image | (uintptr_t)out) % sizeof(float4) == 0;
    if (is_aligned && radius <= 3) {
        const decltype(&patch_kernel<0>) kernels[] = {patch_kernel<0>, patch_kernel<1>,
                                                      patch_kernel<2>, patch_kernel<3>};
        int across = (cols - 1) / (4 * LANES) + 1, down = (rows - 1) / (ROWS * WARPS) + 1;
        kernels[radius]<<<across * down, dim3(LANES, WARPS)>>>(image, out, rows, cols, across,
                                                               copy);
    } else {
        pixel_kernel<<<(rows * cols - 1) / 256 + 1, 256>>>(image, out, rows, cols, radius, copy);
    }
    CUDA_CHECK_LAUNCH();
}
