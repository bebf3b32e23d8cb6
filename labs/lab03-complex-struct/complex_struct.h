/** @file
 * Lab 03's contract: complex numbers go to the device and back, in two layouts.
 *
 * Rules for both core tasks (the challenge states its own):
 * - Every pointer points to **host** memory, and the results are there when the function returns.
 * - n is anything from 0 to 2³⁰. A function may be called again.
 * - Your kernels do the arithmetic: not the host, cuBLAS, Thrust or CUB.
 * - 65536 numbers or more are shared among many blocks of many threads.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`.
 * - The result does not depend on the order in which blocks run.
 * - Whatever the function allocates is freed before it returns.
 * - When an allocation or a copy fails, the function ends the program with a message and a non-zero
 *   status, as CUDA_CHECK() does. It need free nothing then.
 * - The simulator finds no fault, such as a kernel that follows a host pointer.
 */
#ifndef COMPLEX_STRUCT_H
#define COMPLEX_STRUCT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One number. In an array of these, real and imaginary parts alternate. */
typedef struct {
    float re; /**< the real part */
    float im; /**< the imaginary part */
} Complex;

/** n numbers as two arrays. Copying the struct copies the pointers, not what they point to. */
typedef struct {
    float *re; /**< n real parts */
    float *im; /**< n imaginary parts */
    size_t n;  /**< how many numbers */
} ComplexPlanes;

/** Task `add.cu`: adds `value` to both parts of every number.
 * @param[in,out] values the numbers
 * @param n how many there are
 * @param value what to add */
void complex_add_scalar(Complex *values, size_t n, float value);

/** Task `planes.cu`: the complex product of `a` and `b`, element by element. All three have the
 * same n, and no two of the six arrays overlap.
 * @param a, b the factors, whose arrays come back unchanged
 * @param out the product, whose arrays hold garbage on entry */
void complex_multiply_planes(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out);

/** Challenge `fast.cu`: the complex product, element by element, of arrays that are already in
 * **device** memory. Your kernels do the arithmetic, on the default stream, and the function need
 * not wait. Every pointer is a multiple of 8. Accesses are coalesced, and move a whole number at
 * once, or for the best speed two. The rules above on blocks and barriers hold here too.
 * At n = 2²², its estimated speed is at least 15% of the solution's.
 * @param[in] a, b the factors
 * @param[out] out the product. It may be `a`; otherwise the factors come back unchanged
 * @param n how many numbers, from 0 to more than 32 bits can count: up to 2³⁴ */
void complex_multiply(const Complex *a, const Complex *b, Complex *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
