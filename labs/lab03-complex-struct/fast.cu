/* Challenge: out[i] = a[i] · b[i] for complex numbers, at the full speed of the memory.
 *
 * The arrays are in device memory, at multiples of 8 bytes. `out` may be `a`, and n may be 0. The
 * rules are in complex_struct.h; `make bench LAB=03` times it beside CUB.
 */
#include "complex_struct.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void multiply_kernel(const Complex *a, const Complex *b, Complex *out, size_t n) {
    /* TODO 1: Multiply this thread's numbers, with loads and stores of 16 bytes. */
}

void complex_multiply(const Complex *a, const Complex *b, Complex *out, size_t n) {
    NOT_STARTED();
    (void)a, (void)b, (void)out, (void)n;

    /* TODO 2: Launch it on as much of the arrays as the pointers and n allow, and check the launch.
     */

    /* TODO 3: Multiply whatever is left with narrower accesses. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
}
