/* A fixed grid, which adds backwards and straight into a cleared y. */
#include "cuda_check.h"
#include "sparse.h"

__global__ void kernel(int rows, const int *row_start, const int *column, const float *value,
                       const float *x, float *y) {
    for (int row = blockIdx.x * blockDim.x + threadIdx.x; row < rows; row += gridDim.x * blockDim.x)
        for (int i = row_start[row + 1]; i-- > row_start[row];)
            y[row] += value[i] * __ldg(&x[column[i]]);
}

void spmv_rows(int rows, int /* cols */, const int *row_start, const int *column,
               const float *value, const float *x, float *y) {
    CUDA_CHECK(cudaMemset(y, 0, rows * sizeof *y));
    kernel<<<16, 96>>>(rows, row_start, column, value, x, y);
    CUDA_CHECK_LAUNCH();
}
