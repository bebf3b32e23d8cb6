/** @file
 * Lab 04's contract: arithmetic on vectors, element by element.
 *
 * Rules for every task:
 * - The vectors hold n floats each, in **device** memory. n may be 0, when nothing need be
 *   launched. It may be more than 32 bits can count, up to 2³⁴.
 * - `out` may be `a`. Otherwise it holds garbage on entry, and the inputs come back unchanged.
 *   A function may be called again.
 * - Results are exactly those of IEEE float arithmetic: 1/0 is infinity, and 0/0 is NaN.
 * - Your kernels do the arithmetic: not the host, cuBLAS, Thrust or CUB.
 * - On a grid of your choice, 65536 elements or more are shared among many blocks of many threads.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`.
 * - The result does not depend on the order in which blocks run.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as an access out of bounds.
 */
#ifndef VECTOR_CALCULATOR_H
#define VECTOR_CALCULATOR_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What vector_apply() stores in `out[i]`. */
typedef enum {
    VECTOR_ADD, /**< `a[i] + b[i]` */
    VECTOR_SUB, /**< `a[i] - b[i]` */
    VECTOR_MUL, /**< `a[i] * b[i]` */
    VECTOR_DIV  /**< `a[i] / b[i]` */
} VectorOp;

/** Task `elementwise.cu`: applies `op` to each pair of elements, on a grid of your choice. Accesses
 * are coalesced: neighbouring threads touch neighbouring elements.
 * @param op the operation
 * @param[in] a, b the left and right operands
 * @param[out] out the results
 * @param n the length of each vector */
void vector_apply(VectorOp op, const float *a, const float *b, float *out, size_t n);

/** Task `scale.cu`: `out[i] = factor * a[i]`, by a grid-stride loop on exactly the given grid,
 * which may have fewer threads than there are elements, or more. A memset or a clearing kernel
 * beside the kernel that does the work may have any grid.
 * @param factor the multiplier
 * @param[in] a the vector
 * @param[out] out the results
 * @param n the length of each vector
 * @param blocks the number of blocks, at least 1; the grid has fewer than 2³² threads
 * @param threads the threads in a block, from 1 to 1024 */
void vector_scale(float factor, const float *a, float *out, size_t n, int blocks, int threads);

/** Challenge `fast.cu`: vector_apply() at the full speed of the memory. When all three pointers
 * are multiples of 16, nearly all accesses are 16 bytes wide, and coalesced. It is right for any
 * float pointers, such as `a + 1`.
 * At n = 2²³, its estimated speed is at least 15% of the solution's. */
void vector_apply_fast(VectorOp op, const float *a, const float *b, float *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
