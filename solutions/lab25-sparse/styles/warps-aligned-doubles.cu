/* Blocks of one warp, which start a row at a sector's edge and sum in double. */
#include "cuda_check.h"
#include "sparse.h"

__global__ void kernel(int rows, const int *row_start, const int *column, const float *value,
                       const float *x, float *y) {
    for (int row = blockIdx.x; row < rows; row += gridDim.x) {
        int begin = row_start[row], end = row_start[row + 1];
        double sum = 0;
        for (int i = begin / 8 * 8 + threadIdx.x; i < end; i += warpSize)
            if (i >= begin)
                sum += (double)value[i] * x[column[i]];
        for (int mask = 1; mask < warpSize; mask *= 2)
            sum += __shfl_xor_sync(~0U, sum, mask);
        y[row] = (float)sum;
    }
}

void spmv_warps(int rows, int /* cols */, const int *row_start, const int *column,
                const float *value, const float *x, float *y) {
    kernel<<<100, 32>>>(rows, row_start, column, value, x, y);
    CUDA_CHECK_LAUNCH();
}
