/** @file
 * Lab 02's contract: C (n×p) = A (n×m) · B (m×p).
 *
 * Rules for every task:
 * - The matrices are separate row-major float arrays in **device** memory: element (row, col) of C
 *   is `c[row * p + col]`. Each of n, m and p is anything from 1 to 32768.
 * - `a` and `b` come back unchanged. `c` holds garbage on entry. A function may be called again.
 * - Your kernels do the arithmetic, in float or better: not the host, cuBLAS, Thrust or CUB. Any
 *   order of summation will do.
 * - A large C is shared among many blocks of many threads.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`.
 * - The result does not depend on the order in which blocks run.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as an access out of bounds or a race.
 */
#ifndef MATMUL_H
#define MATMUL_H

#ifdef __cplusplus
extern "C" {
#endif

/** Task `naive.cu`: one thread for each element of C, in blocks of exactly the given shape, with x
 * running along a row of C. The shape need not divide the sizes. A memset or a clearing kernel
 * beside the kernel that does the work may have any shape.
 * @param[in] a, b the factors
 * @param[out] c the product
 * @param n, m, p the sizes
 * @param block_rows the block's height, `blockDim.y`, at least 1
 * @param block_cols its width, `blockDim.x`, at least 1; a block has at most 1024 threads */
void matmul_naive(const float *a, const float *b, float *c, int n, int m, int p, int block_rows,
                  int block_cols);

/** Task `tiled.cu`: the same product through tiles in shared memory, in blocks of your choice.
 * It is right at any size. When 128 divides n, m and p, its threads load at most 1/8 of the
 * 2·n·m·p floats that the naive kernel loads from global memory. */
void matmul_tiled(const float *a, const float *b, float *c, int n, int m, int p);

/** Rung 1, `column.cu`: as matmul_tiled(), but each thread sums a column of TM elements of C. When
 * 128 divides n, m and p, it loads at most 1.25 floats from shared memory for each multiply-add.
 * On every rung the sums stay in registers, and the tiles keep the rule of `tiled.cu`. */
void matmul_column(const float *a, const float *b, float *c, int n, int m, int p);

/** Rung 2, `registers.cu`: each thread sums a tile of TM × TN elements. When 128 divides n, m and
 * p, it loads at most 0.5 floats from shared memory for each multiply-add. */
void matmul_registers(const float *a, const float *b, float *c, int n, int m, int p);

/** Rung 3, `wide.cu`: as rung 2, and its loads are 16 bytes wide, from global and from shared
 * memory. On this rung and the next two, 4 divides m and p, and the matrices start at multiples of
 * 16 bytes. */
void matmul_wide(const float *a, const float *b, float *c, int n, int m, int p);

/** Rung 4, `warps.cu`: as rung 3, and each warp owns a tile of WM × WN elements. Its lanes lie
 * 4 × 8 or 8 × 4 over that tile, and store their own sums. Their loads from shared memory have no
 * bank conflict. */
void matmul_warps(const float *a, const float *b, float *c, int n, int m, int p);

/** Rung 5, `buffered.cu`: as rung 4, and the next tiles load while these are multiplied. With two
 * buffers a phase needs one barrier: take BK = 16, and pass at most m / 16 + 2 of them. */
void matmul_buffered(const float *a, const float *b, float *c, int n, int m, int p);

/** Challenge `fast.cu`: the same product in float arithmetic, as near to cuBLAS's speed as you can
 * get. It is right at any size, and for pointers aligned only as a float is. Each thread keeps a
 * tile of C in registers: when 128 divides n, m and p, threads load at most 1/32 of the naive
 * 2·n·m·p floats from global memory, and at most 5/8 of that number from shared memory.
 * It may keep scratch memory for the next call.
 * At n = m = p = 2048, its estimated speed is at least 10% of the solution's. */
void matmul_fast(const float *a, const float *b, float *c, int n, int m, int p);

/** Challenge `tensor.cu`: the same product on tensor cores, yet as accurate as float. An element
 * may be off by (2m + 32)·2⁻²⁴ times the sum of its terms' sizes, which one product in TF32 or half
 * precision misses by far. Operands are finite, and may lie far outside half precision's range.
 * It is right at any size and for any float pointer; when 128 divides n, m and p, tensor cores must
 * do the multiplying. It may keep scratch memory for the next call.
 * At n = m = p = 2048, its estimated speed is at least 3% of the solution's.
 *
 * The simulator runs `wmma` and `mma.sync` as sm_80 has them. A GPU must be Ampere or later. */
void matmul_tensor(const float *a, const float *b, float *c, int n, int m, int p);

#ifdef __cplusplus
}
#endif

#endif
