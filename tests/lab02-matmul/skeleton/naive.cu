/* C (n×p) = A (n×m) · B (m×p), with one thread for each element of C.
 *
 * The matrices are row-major, in device memory, and of any size. Blocks are block_cols wide (x) and
 * block_rows high (y). The rules are in matmul.h.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void naive_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Find this thread's row and column of C, with x running along a row. Some threads of
     * the last blocks fall outside C. */

    /* TODO 2: Store the product of that row of A and that column of B. */
}

void matmul_naive(const float *a, const float *b, float *c, int n, int m, int p, int block_rows,
                  int block_cols) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p, (void)block_rows, (void)block_cols;

    /* TODO 3: Launch enough blocks of the given shape to cover all of C, and check the launch. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
