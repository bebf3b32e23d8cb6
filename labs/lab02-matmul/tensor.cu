/* Challenge: C (n×p) = A (n×m) · B (m×p) on tensor cores, as accurately as in float.
 *
 * The matrices are row-major, in device memory, and of any size. A GPU must be Ampere or later.
 * The rules are in matmul.h; `make bench LAB=02` shows its time and its error beside cuBLAS's.
 */
#include "cuda_check.h"
#include "matmul.h"
#include "not_started.h"

__global__ void tensor_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    /* TODO 1: Multiply tiles on the tensor cores, in TF32, and see how large the error is. */

    /* TODO 2: Split each operand into parts that TF32 holds, and add up the products of parts that
     * matter. */

    /* TODO 3: Keep the tensor cores' own rounding from building up along m. */
}

void matmul_tensor(const float *a, const float *b, float *c, int n, int m, int p) {
    NOT_STARTED();
    (void)a, (void)b, (void)c, (void)n, (void)m, (void)p;

    /* TODO 4: Launch your kernels, for any sizes, and check each launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
