/** @file
 * Lab 05's contract: the scalar product, the sum of v(i)·w(i) over i from 0 to n−1.
 *
 * The first task, `block_sum.cuh`, is a device function that the others may include:
 *
 *     static __device__ double block_sum(double mine, double *scratch);
 *
 * Every thread of a one-dimensional block of 1 to 1024 threads calls it, and thread 0 gets the sum
 * of their `mine`; what the others get is unspecified. It adds as a tree, in `scratch`, which is
 * one double of shared memory for each thread and holds garbage on entry.
 *
 * Rules for the other tasks:
 * - `v`, `w` and `result` point to **device** memory. `v` and `w` come back unchanged, and
 *   `*result` holds garbage on entry. A function may be called again.
 * - n may be 0, which gives 0 and needs no launch. It may be more than 32 bits can count, up to
 *   2³⁴. The grid has fewer than 2³¹ threads.
 * - The kernel that does the work runs on exactly the given grid: `blocks` is at least 1, and
 *   `threads` is anything from 1 to 1024. A memset or a clearing kernel beside it is fine.
 * - The sum has three stages: within a thread; within a block, in dynamic shared memory; and across
 *   blocks, with one update of `*result` for each block. The first two stages work in double.
 * - Your kernels do the arithmetic: not the host, cuBLAS, Thrust or CUB.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`. That holds in block_sum() too.
 * - Blocks may run in any order.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as a race. A race counts even if the sum comes out right.
 */
#ifndef SCALAR_PRODUCT_H
#define SCALAR_PRODUCT_H

#include <stddef.h>

#ifdef __CUDACC__
#include "series.cuh"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Task `atomic.cu`: each block adds its total to `*result` with atomicAdd.
 * @param[in] v, w the vectors
 * @param n the length of each
 * @param[out] result their scalar product
 * @param blocks, threads the grid */
void dot_atomic(const double *v, const double *w, size_t n, double *result, int blocks,
                int threads);

/** Task `atomic.cu` too: as dot_atomic(), but the blocks' totals meet in a float. */
void dot_atomic_float(const double *v, const double *w, size_t n, float *result, int blocks,
                      int threads);

/** Task `mutex.cu`: as dot_atomic(), but each block makes an ordinary add while it holds a lock.
 * Build the lock from atomics, ordered by fences or by libcu++'s acquire and release. No atomic
 * operation touches `*result`. */
void dot_mutex(const double *v, const double *w, size_t n, double *result, int blocks, int threads);

/** Task `generated.cu`: no arrays. Threads compute their terms as `series_v(i) * series_w(i)`, with
 * the given functions of series.cuh, and blocks finish by atomicAdd or under a lock. The result is
 * n(n−1)/2, up to rounding. */
void dot_generated(size_t n, double *result, int blocks, int threads);

/** Challenge `fast.cu`: the scalar product at the full speed of the memory, with a grid and stages
 * of your choice. The same call gives the same bits every time, so the order of the additions must
 * not depend on which block ends first. When `v` and `w` are multiples of 16, nearly all loads are
 * 16 bytes wide; it is right for any double pointers. Many blocks share 2¹⁸ terms or more. It may
 * keep scratch memory between calls.
 * At n = 2²², its estimated speed is at least 10% of the solution's. */
void dot_fast(const double *v, const double *w, size_t n, double *result);

#ifdef __cplusplus
}
#endif

#endif
