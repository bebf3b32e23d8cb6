/* Rung 1: C (n×p) = A (n×m) · B (m×p), with a column of results for each thread.
 *
 * The matrices are row-major and in device memory. They are of any size. The rules are in matmul.h.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void column_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Start from tiled.cu. Let a block own BM × BN elements of C, and each thread TM of
     * them, one below another. */

    /* TODO 2: A tile now has more elements than the block has threads. Share its loading out. */

    /* TODO 3: For each k, read one float of B's tile, and use it for all TM sums. */
}

void matmul_column(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 4: Launch a block for each tile of C, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
