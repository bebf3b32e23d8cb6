/* y = A·x in CSR, with one thread for each row.
 *
 * No two threads write the same result, so nothing needs an atomic. But a warp takes as long as its
 * longest row, and its lanes read entries that lie a whole row apart.
 */
#include "cuda_check.h"
#include "sparse.h"

enum { THREADS = 256 };

__global__ void rows_kernel(int rows, const int *row_start, const int *column, const float *value,
                            const float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;

    float sum = 0;
    for (int i = row_start[row]; i < row_start[row + 1]; i++)
        sum += value[i] * x[column[i]];
    y[row] = sum; /* an empty row gets its 0 here */
}

void spmv_rows(int rows, int /* cols */, const int *row_start, const int *column,
               const float *value, const float *x, float *y) {
    if (rows == 0)
        return;
    int blocks = (rows + THREADS - 1) / THREADS;
    rows_kernel<<<blocks, THREADS>>>(rows, row_start, column, value, x, y);
    CUDA_CHECK_LAUNCH();
}
