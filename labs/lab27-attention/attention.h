/** @file
 * Lab 27's contract: from softmax to fused attention.
 *
 * Rules for every task:
 * - Matrices are in **device** memory, row by row, and hold fewer than 2³¹ finite numbers. A size
 * may be 0, when nothing need be launched.
 * - `out` holds garbage on entry and overlaps no input. The inputs come back unchanged, and a
 *   function may be called again.
 * - Results are right even where the numbers that go into a softmax are near 10⁴ or −10⁴. Sums are
 *   in float or better, in any order, and `__expf` is exact enough.
 * - Your kernels do the arithmetic: not the host, cuBLAS, Thrust or CUB.
 * - A softmax of 256 rows or more is shared among several blocks. In every task, a warp has more
 * than one thread at work.
 * - Every thread of a block reaches every `__syncthreads()`, and every lane that a shuffle's mask
 *   names reaches that shuffle.
 * - The result does not depend on the order in which blocks run, but for rounding.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as an access out of bounds.
 */
#ifndef ATTENTION_H
#define ATTENTION_H

#ifdef __cplusplus
extern "C" {
#endif

/** Task `softmax.cu`: replaces each number by its exponential, divided by the sum of its row's
 * exponentials. The threads of a warp or a block share each long row: none walks all of it.
 * @param[in] in rows × cols numbers
 * @param[out] out as many results
 * @param rows, cols the size of each matrix */
void softmax_rows(const float *in, float *out, int rows, int cols);

/** Task `online.cu`: the same as softmax_rows(), in one pass less. On rows of 1024 numbers or more,
 * however long, it loads at most 2.1 floats of global memory for each, those of `out` included. */
void softmax_online(const float *in, float *out, int rows, int cols);

enum { MAX_DEPTH = 128 /**< the largest d */ };

/** Task `attention.cu`: out = softmax(Q·Kᵀ/√d)·V, with the softmax taken along each row. The n × n
 * scores are never stored: from n = 256 up, it holds at most 32·n·d floats of device memory besides
 * the four matrices.
 * @param[in] q, k, v the queries, keys and values: n × d each
 * @param[out] out n × d results
 * @param n the number of tokens
 * @param d the numbers for each token, at most 128 */
void attention(const float *q, const float *k, const float *v, float *out, int n, int d);

/** The 16 bits of a `__half`, for which C has no type. */
typedef unsigned short Half;

/** Challenge `fast.cu`: attention() on tensor cores, for several independent heads. The weights may
 * be rounded to half precision before they meet V. It needs compute capability 8.0. On 32 heads of
 * 1024 tokens with d = 64, its estimated speed is at least 25% of the solution's.
 * @param[in] q, k, v for each head in turn, n × d halves, starting at a multiple of 16 bytes
 * @param[out] out for each head in turn, n × d floats, as aligned
 * @param heads how many, at most 65535
 * @param n the number of tokens
 * @param d 64 or 128 */
void attention_fast(const Half *q, const Half *k, const Half *v, float *out, int heads, int n,
                    int d);

#ifdef __cplusplus
}
#endif

#endif
