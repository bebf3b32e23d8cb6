/* y = A·x for a matrix in compressed sparse rows, with one thread for each row.
 *
 * All arrays are in device memory. A row may be empty, and rows may be 0. The rules are in
 * sparse.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "sparse.h"

__global__ void rows_kernel(int rows, const int *row_start, const int *column, const float *value,
                            const float *x, float *y) {
    /* TODO 1: Give each thread a row of its own. The last block may have too many. */

    /* TODO 2: Add up each of the row's values times the element of x for its column. */
}

void spmv_rows(int rows, int cols, const int *row_start, const int *column, const float *value,
               const float *x, float *y) {
    NOT_STARTED();
    (void)rows, (void)cols, (void)row_start, (void)column, (void)value, (void)x, (void)y;

    /* TODO 3: Launch enough blocks to cover the rows, and check the launch. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
