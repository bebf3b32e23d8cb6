/* y = A·x in CSR, with one warp for each row.
 *
 * The lanes take a row's entries in turn, so their loads are coalesced, and a long row is done 32
 * entries at a time. Five shuffles then add up the lanes' sums, with no memory and no barrier.
 */
#include "cuda_check.h"
#include "sparse.h"

enum { WARP = 32, WARPS = 8 };
const unsigned ALL_LANES = 0xFFFFFFFF;

__global__ void warps_kernel(int rows, const int *row_start, const int *column, const float *value,
                             const float *x, float *y) {
    int row = blockIdx.x * WARPS + threadIdx.x / WARP, lane = threadIdx.x % WARP;
    if (row >= rows)
        return; /* a whole warp leaves, so no shuffle misses a lane */

    float sum = 0;
    int end = row_start[row + 1];
    for (int i = row_start[row] + lane; i < end; i += WARP)
        sum += value[i] * x[column[i]];

    for (int distance = WARP / 2; distance > 0; distance /= 2)
        sum += __shfl_down_sync(ALL_LANES, sum, distance);
    if (lane == 0)
        y[row] = sum;
}

void spmv_warps(int rows, int /* cols */, const int *row_start, const int *column,
                const float *value, const float *x, float *y) {
    if (rows == 0)
        return;
    int blocks = (rows + WARPS - 1) / WARPS;
    warps_kernel<<<blocks, WARPS * WARP>>>(rows, row_start, column, value, x, y);
    CUDA_CHECK_LAUNCH();
}
