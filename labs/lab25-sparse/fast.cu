/* Challenge: y = A·x at the speed of cuSPARSE, on even rows and on very uneven ones.
 *
 * The rules are in sparse.h; `make bench LAB=25` times it on both.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "sparse.h"

__global__ void fast_kernel(int rows, int entries, const int *row_start, const int *column,
                            const float *value, const float *x, float *y) {
    /* TODO 1: Give every block the same amount of work, wherever the rows begin and end. */

    /* TODO 2: Add up the block's products by rows. A row may go on in the next block. */
}

void spmv_fast(int rows, int cols, int entries, const int *row_start, const int *column,
               const float *value, const float *x, float *y) {
    NOT_STARTED();
    (void)rows, (void)cols, (void)entries, (void)row_start, (void)column, (void)value, (void)x,
        (void)y;

    /* TODO 3: Find where each block starts, prepare y, and launch. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
