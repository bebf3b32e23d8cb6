/* Puzzle 5: mirror a table from left to right. There is one block, in the shape of the table. */
#include "cuda_check.h"
#include "first_steps.h"

__global__ void mirror_kernel(const float *in, float *out, int cols) {
    int row = threadIdx.y, col = threadIdx.x;
    out[row * cols + col] = in[row * cols + (cols - 1 - col)];
}

void puzzle_mirror(const float *in, float *out, int rows, int cols) {
    dim3 threads(cols, rows); /* x comes first */
    mirror_kernel<<<1, threads>>>(in, out, cols);
    CUDA_CHECK_LAUNCH();
}
