/* C (n×p) = A (n×m) · B (m×p), through tiles in shared memory.
 *
 * The matrices are row-major, in device memory, and of any size. When 128 divides the sizes, load
 * at most 1/8 of the 2·n·m·p floats that naive.cu loads. The rules are in matmul.h.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void tiled_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Choose BM, BN and BK, and give the block room for BM × BK elements of A and BK × BN
     * of B. */

    /* TODO 2: Walk along m a tile at a time: the block loads both tiles together, then each thread
     * adds their share of its sum. Tiles can hang over any edge of a matrix. */

    /* TODO 3: Make sure that no thread reads a tile before it is whole, or replaces one that
     * another thread still needs. */

    /* TODO 4: Store the sum, if this thread has an element of C. */
}

void matmul_tiled(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 5: Launch a block for each tile of C, and check the launch. */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
