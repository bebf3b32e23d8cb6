/** @file
 * Lab 22's contract: a histogram, which says how often each of the 256 values of a byte occurs.
 *
 * Rules for every task:
 * - `bytes` and `counts` point to **device** memory. `bytes` comes back unchanged, and `counts`
 *   holds garbage on entry. A function may be called again.
 * - n is below 2³¹. It may be 0, which makes every count 0.
 * - Your kernels do the counting: not the host, Thrust or CUB. The grid is yours to choose, but
 * many threads in many blocks share 2¹⁸ bytes or more.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`.
 * - Blocks may run in any order.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as a race. A race counts even if the result comes out right.
 */
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Task `global.cu`: threads count straight into `counts`.
 * @param[in] bytes the data
 * @param n how many bytes there are
 * @param[out] counts 256 numbers: `counts[v]` is how many of the bytes equal v */
void histogram_global(const unsigned char *bytes, size_t n, unsigned *counts);

/** Task `private.cu`: the same, but each block counts for itself first. On 2²³ random bytes it
 * makes at most one atomic operation on global memory for each 16 bytes. The kernel of
 * histogram_global() earns nothing here. */
void histogram_private(const unsigned char *bytes, size_t n, unsigned *counts);

/** Challenge `fast.cu`: the same at the full speed of the memory, whatever the data, under the rule
 * of histogram_private(). Nearly all its loads are 16 bytes wide, although `bytes` may here start
 * at any address. On 2²⁵ random bytes, its estimated speed is at least 25% of the solution's. */
void histogram_fast(const unsigned char *bytes, size_t n, unsigned *counts);

#ifdef __cplusplus
}
#endif

#endif
