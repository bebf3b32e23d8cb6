/* y = A·x for a matrix in compressed sparse rows, with one warp for each row.
 *
 * A row may be shorter than a warp, or far longer. The rules are in sparse.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "sparse.h"

__global__ void warps_kernel(int rows, const int *row_start, const int *column, const float *value,
                             const float *x, float *y) {
    /* TODO 1: Work out this warp's row, and this thread's lane. */

    /* TODO 2: Let the lanes share the row's entries, so that their loads are coalesced. */

    /* TODO 3: Add up the lanes' sums by shuffles, and let one lane store the result. */
}

void spmv_warps(int rows, int cols, const int *row_start, const int *column, const float *value,
                const float *x, float *y) {
    NOT_STARTED();
    (void)rows, (void)cols, (void)row_start, (void)column, (void)value, (void)x, (void)y;

    /* TODO 4: Launch a warp for each row, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
