/* Rung 4: C (n×p) = A (n×m) · B (m×p), with warp tiles.
 *
 * The matrices are row-major and in device memory. 4 divides m and p, and every row starts at a
 * multiple of 16 bytes. The rules are in matmul.h.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void warps_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Start from wide.cu, and give each warp a nearly square tile of WM × WN elements. */

    /* TODO 2: Deal that tile out to the lanes so that their reads have no bank conflict. */

    /* TODO 3: Store each sum where it now belongs. */
}

void matmul_warps(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 4: Launch a block for each tile of C, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
