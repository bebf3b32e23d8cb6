/* The transpose of a matrix, with a thread for each element.
 *
 * `in` is rows x cols and `out` is cols x rows, both row-major and in device memory. Either size
 * may be 0. The rules are in transpose.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "transpose.h"

__global__ void naive_kernel(const float *in, float *out, int rows, int cols) {
    /* TODO 1: Find this thread's element of `in`, and if there is one, copy it to its place. */
}

void transpose_naive(const float *in, float *out, int rows, int cols) {
    NOT_STARTED();
    (void)in, (void)out, (void)rows, (void)cols;

    /* TODO 2: Launch a grid that covers the matrix, unless it is empty, and check the launch. */

    /* TODO 3: Delete NOT_STARTED() and the (void) line under it. */
}
