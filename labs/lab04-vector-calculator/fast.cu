/* Challenge: out[i] = a[i] op b[i], at the full speed of the memory.
 *
 * The vectors are in device memory, and may start at any float. `out` may be `a`, and n may be 0.
 * The rules are in vector_calculator.h; `make bench LAB=04` times it beside CUB.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "vector_calculator.h"

__global__ void fast_kernel(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    /* TODO 1: Work on this thread's elements, with loads and stores of 16 bytes. */
}

void vector_apply_fast(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    NOT_STARTED();
    (void)op, (void)a, (void)b, (void)out, (void)n;

    /* TODO 2: Launch it on as much of the vectors as the pointers and n allow, and check the
     * launch. */

    /* TODO 3: Work on whatever is left with narrower accesses. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
