/** @file
 * Lab 06's contract: the squares of a vector's elements.
 *
 * Rules:
 * - The vectors hold n floats each, in **device** memory. n may be 0.
 * - `in` comes back unchanged. `out` holds garbage on entry. The function may be called again.
 * - Your kernels do the arithmetic: not the host, cuBLAS, Thrust or CUB.
 * - The simulator finds no fault, such as an access out of bounds.
 */
#ifndef LAB06_H
#define LAB06_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Task `square.cu`: stores the square of each element, with coalesced accesses.
 * @param[in] in the values
 * @param[out] out their squares
 * @param n the length of each vector */
void legacy_square(const float *in, float *out, size_t n);

/** Task `total.cu`: returns the sum of the elements. */
float legacy_total(const float *in, size_t n);

/** Task `negate.cu`: stores the negative of each element, and in `*blocks`, which is in host
 * memory, how many blocks of 256 threads that takes. */
void legacy_negate(const float *in, float *out, size_t n, int *blocks);

#ifdef __cplusplus
}
#endif

#endif
