/* Rung 3: C (n×p) = A (n×m) · B (m×p), with wide loads.
 *
 * The matrices are row-major and in device memory. 4 divides m and p, and every row starts at a
 * multiple of 16 bytes. The rules are in matmul.h.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void wide_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Start from registers.cu, and load A and B four floats at a time. */

    /* TODO 2: Lay both shared tiles out so that a thread reads its TM and TN floats four at a time
     * too. */
}

void matmul_wide(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 3: Launch a block for each tile of C, and check the launch. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
