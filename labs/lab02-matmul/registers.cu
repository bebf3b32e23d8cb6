/* Rung 2: C (n×p) = A (n×m) · B (m×p), with a register tile.
 *
 * The matrices are row-major and in device memory. They are of any size. The rules are in matmul.h.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void registers_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Start from column.cu, and give each thread TM × TN elements of C. */

    /* TODO 2: For each k, read TM floats of A's tile and TN of B's, once each, and add all their
     * products to the sums. */

    /* TODO 3: Store the part of the thread's tile that lies within C. */
}

void matmul_registers(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 4: Launch a block for each tile of C, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
