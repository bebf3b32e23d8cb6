/* Challenge: C (n×p) = A (n×m) · B (m×p) in float, at the speed of cuBLAS.
 *
 * The matrices are row-major, in device memory, and of any size. The rules are in matmul.h;
 * `make bench LAB=02` times it beside cublasSgemm.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void fast_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Start from tiled.cu, and give each thread a tile of C to keep in registers. */

    /* TODO 2: Lay the shared tiles out so that a thread reads four floats at once, with no bank
     * conflict. */

    /* TODO 3: Have the next tiles on their way while these are multiplied. */

    /* TODO 4: Store the part of the thread's tile that lies within C. */
}

void matmul_fast(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 5: Launch a block for each tile of C, and check the launch. A small product should still
     * keep every multiprocessor busy. */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
