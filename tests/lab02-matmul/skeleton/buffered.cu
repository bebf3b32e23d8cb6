/* Rung 5: C (n×p) = A (n×m) · B (m×p), with double buffering.
 *
 * The matrices are row-major and in device memory. 4 divides m and p, and every row starts at a
 * multiple of 16 bytes. The rules are in matmul.h.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void buffered_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Start from warps.cu, with BK = 16, and make room for a second pair of tiles. */

    /* TODO 2: Start to load the next phase's tiles before multiplying these. */

    /* TODO 3: Make do with one barrier a phase. */
}

void matmul_buffered(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 4: Launch a block for each tile of C, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
