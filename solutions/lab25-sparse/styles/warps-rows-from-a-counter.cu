/* A fixed grid, whose warps draw their rows from a counter. */
#include "cuda_check.h"
#include "sparse.h"

__device__ int next_row;

__device__ int draw_row() {
    return __shfl_sync(~0U, threadIdx.x % 32 == 0 ? atomicAdd(&next_row, 1) : 0, 0);
}

__global__ void drain(int rows, const int *row_start, const int *column, const float *value,
                      const float *x, float *y) {
    int lane = threadIdx.x % 32;
    for (int row = draw_row(); row < rows; row = draw_row()) {
        float sum = 0;
        for (int i = row_start[row] + lane; i < row_start[row + 1]; i += 32)
            sum += value[i] * x[column[i]];
        for (int distance = 16; distance > 0; distance /= 2)
            sum += __shfl_down_sync(~0U, sum, distance);
        if (lane == 0)
            y[row] = sum;
    }
}

void spmv_warps(int rows, int, const int *row_start, const int *column, const float *value,
                const float *x, float *y) {
    const int zero = 0;
    CUDA_CHECK(cudaMemcpyToSymbol(next_row, &zero, sizeof zero));
    drain<<<264, 256>>>(rows, row_start, column, value, x, y);
    CUDA_CHECK_LAUNCH();
}
