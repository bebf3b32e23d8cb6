/* out[i] = a[i] op b[i], where op is VECTOR_ADD, VECTOR_SUB, VECTOR_MUL or VECTOR_DIV.
 *
 * The vectors are already in device memory. n may be 0, and `out` may be `a`. The rules are in
 * vector_calculator.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "vector_calculator.h"

/* A kernel: every thread of the launch runs this function, each with its own threadIdx. */
__global__ void apply_kernel(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    /* TODO 1: From blockIdx, blockDim and threadIdx, give each thread an element of its own, so
     * that neighbouring threads get neighbouring elements. The last block may have too many. */

    /* TODO 2: Store the result of the operation for that element. */
}

void vector_apply(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    NOT_STARTED();
    (void)op, (void)a, (void)b, (void)out, (void)n;

    /* TODO 3: Launch enough blocks to cover n elements, and then CUDA_CHECK_LAUNCH(). A launch is
     * written kernel<<<blocks, threads>>>(arguments), and it needs at least one block. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
