/* Challenge: C (n×p) = A (n×m) · B (m×p) in float, at the speed of cuBLAS.
 *
 * The matrices are row-major, in device memory, and of any size. The rules are in matmul.h;
 * `make bench LAB=02` times it beside cublasSgemm.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void fast_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Start from buffered.cu, the ladder's last rung, and make it right at any size and
     * alignment. */

    /* TODO 2: Spend as few instructions as you can on loading tiles and on testing for edges. */

    /* TODO 3: Have the floats for k + 1 on their way while those for k are multiplied. */

    /* TODO 4: Store the part of the thread's tile that lies within C. */
}

void matmul_fast(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 5: Launch a block for each tile of C, and check the launch. A small product should still
     * keep every multiprocessor busy. */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
