/** @file
 * Lab 24's contract: the exclusive scan, in which `out[i]` is the sum of all that comes before
 * `in[i]`, so `out[0]` is 0. Sums wrap around at 2³², as unsigned arithmetic does.
 *
 * Rules for every task:
 * - All pointers are to **device** memory. `out` holds garbage on entry, and `in` comes back
 *   unchanged, unless it is `out`. A function may be called again.
 * - n is below 2³¹. It may be 0, which needs no launch.
 * - Your kernels do the work: not the host, Thrust or CUB. A function may allocate scratch memory.
 * - Each file is compiled alone. To call your scan_any() in another, `#include "any.cu"` there.
 * - Except in `block.cu`, many threads in many blocks share 20000 elements or more.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`.
 * - Blocks may run in any order.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as a race. A race counts even if the result comes out right.
 */
#ifndef SCAN_H
#define SCAN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Task `block.cu`: the scan by one block, in which no thread walks the whole array.
 * @param[in] in the values
 * @param[out] out their scan, which does not overlap `in`
 * @param n the length of each, from 0 to 1024 */
void scan_block(const unsigned *in, unsigned *out, int n);

/** Task `any.cu`: the scan of any length, all on the device. `out` may be `in`. The work is linear:
 * at n = 2¹⁶, kernels load and store at most 20 values of global memory for each element. */
void scan_any(const unsigned *in, unsigned *out, size_t n);

/** Task `compact.cu`: copies the values above 0 to the front of `out`, in their order. The host may
 * read back a count, but not an array of all the elements.
 * @param[in] in the values
 * @param[out] out room for n, which does not overlap `in`; past the values kept it may hold
 * anything
 * @param n how many there are
 * @return how many were kept */
size_t compact_positive(const int *in, int *out, size_t n);

/** Task `sort.cu`: sorts from low to high, by all 32 bits. The host may read back counts, but not
 * an array of all the elements.
 * @param[in,out] keys the values, which end up in the same array
 * @param n how many there are */
void radix_sort(unsigned *keys, size_t n);

/** Challenge `fast.cu`: scan_any() in one pass. At n = 2¹⁸ it loads fewer than 1.9 values of global
 * memory for each element, and stores fewer than 1.9. It is right for any unsigned pointers, and
 * may keep scratch memory between calls. At n = 2²³, its estimated speed is at least 25% of the
 * solution's. */
void scan_fast(const unsigned *in, unsigned *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
