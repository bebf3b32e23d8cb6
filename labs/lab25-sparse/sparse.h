/** @file
 * Lab 25's contract: y = A·x, for a sparse matrix A in compressed sparse rows (CSR).
 *
 * Rules for every task:
 * - All arrays are in **device** memory. `rows`, `cols` and the number of entries may be 0, and are
 *   less than 2³⁰.
 * - A row may be empty, and then its result is 0. It may also hold most of the matrix. Its columns
 *   may come in any order.
 * - `y` holds garbage on entry, and the inputs come back unchanged. A function may be called again,
 *   with another matrix.
 * - Sums are in float or better, in any order.
 * - Your kernels do the arithmetic: not the host, a library, Thrust or CUB. The host reads none of
 *   the arrays.
 * - A matrix of 8192 rows, or of 256 long ones, is shared among many blocks of many threads.
 * - Every thread of a block reaches every `__syncthreads()`, and every lane that a shuffle's mask
 *   names reaches that shuffle.
 * - The result does not depend on the order in which blocks run, but for rounding.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as an access out of bounds.
 */
#ifndef SPARSE_H
#define SPARSE_H

#ifdef __cplusplus
extern "C" {
#endif

/** Task `rows.cu`: y = A·x, with each row summed by one thread, so with no shuffle and no atomic.
 * @param rows, cols the size of A
 * @param[in] row_start rows + 1 positions, rising from 0: row r has the entries from
 * `row_start[r]` up to, but without, `row_start[r + 1]`
 * @param[in] column the column of each entry, counted from 0
 * @param[in] value the value of each entry
 * @param[in] x cols numbers
 * @param[out] y rows numbers */
void spmv_rows(int rows, int cols, const int *row_start, const int *column, const float *value,
               const float *x, float *y);

/** Task `warps.cu`: the same as spmv_rows(), with each row shared by the lanes of a warp, which add
 * up their parts by shuffles. On a band of 257 diagonals it moves at most twice the sectors that 12
 * bytes an entry would fill: a value, a column and an element of `x`. */
void spmv_warps(int rows, int cols, const int *row_start, const int *column, const float *value,
                const float *x, float *y);

/** Challenge `fast.cu`: the same as spmv_rows(), at the speed of cuSPARSE however the entries are
 * spread over the rows. `entries` is `row_start[rows]`. It may keep a work array between calls, but
 * nothing that it has learnt of the matrix. On 2¹⁷ rows whose lengths follow a power law, and 64
 * rows of which one has 2²⁰ entries, its estimated speed is at least 40% of the solution's. */
void spmv_fast(int rows, int cols, int entries, const int *row_start, const int *column,
               const float *value, const float *x, float *y);

#ifdef __cplusplus
}
#endif

#endif
