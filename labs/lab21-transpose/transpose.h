/** @file
 * Lab 21's contract: the transpose of a matrix, whose rows are the matrix's columns.
 *
 * Rules for every task:
 * - `in` has `rows` rows of `cols` floats, and `out` has `cols` rows of `rows` floats. Both are
 *   row-major, in **device** memory, and do not overlap.
 * - `in` comes back unchanged, and `out` holds garbage on entry.
 * - Either size may be 0, which needs no launch. The grader's sizes are at most 65535, and its
 *   matrices have fewer than 2³¹ elements.
 * - Your kernels move the elements: not the host, cuBLAS, Thrust or CUB. Many threads in many
 * blocks share a matrix of 2¹⁶ elements or more.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`.
 * - Blocks may run in any order.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as a race. A race counts even if the result comes out right.
 */
#ifndef TRANSPOSE_H
#define TRANSPOSE_H

#ifdef __cplusplus
extern "C" {
#endif

/** Task `naive.cu`: straight from `in` to `out`, on a grid of your choice.
 * @param[in] in the matrix
 * @param[out] out its transpose: element (c, r) of `out` is element (r, c) of `in`
 * @param rows, cols the shape of `in` */
void transpose_naive(const float *in, float *out, int rows, int cols);

/** Task `tiled.cu`: the same, with both sides coalesced. When 32 divides both sizes, the loads move
 * at most 1.25 times the sectors that `in` fills, and the stores likewise. Requests to shared
 * memory then have at most one bank conflict each, on average. The kernel of transpose_naive()
 * earns nothing here. */
void transpose_tiled(const float *in, float *out, int rows, int cols);

/** Challenge `fast.cu`: the same at the speed of a copy, under the rules of transpose_tiled(). When
 * 128 divides both sizes and both pointers are multiples of 16, nearly all accesses to global
 * memory are 16 bytes wide. It is right for any sizes and any float pointers. At 2048 × 2048, its
 * estimated speed is at least 25% of the solution's. */
void transpose_fast(const float *in, float *out, int rows, int cols);

#ifdef __cplusplus
}
#endif

#endif
