/* out[i] = a[i] op b[i], with one thread for each element.
 *
 * An element costs 12 bytes of traffic and one operation, so memory sets the speed. All threads
 * take the same branch of the switch, which therefore costs next to nothing.
 */
#include "cuda_check.h"
#include "vector_calculator.h"

enum { THREADS = 256 };

__global__ void apply_kernel(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    /* Widen before multiplying: the product of two unsigned ints wraps at 2³². */
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float x = a[i], y = b[i];
    switch (op) {
    case VECTOR_ADD: out[i] = x + y; break;
    case VECTOR_SUB: out[i] = x - y; break;
    case VECTOR_MUL: out[i] = x * y; break;
    case VECTOR_DIV: out[i] = x / y; break;
    }
}

void vector_apply(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    if (n == 0)
        return; /* a launch of no blocks is an error */

    unsigned blocks = (n + THREADS - 1) / THREADS; /* round up */
    apply_kernel<<<blocks, THREADS>>>(op, a, b, out, n);
    CUDA_CHECK_LAUNCH();
}
