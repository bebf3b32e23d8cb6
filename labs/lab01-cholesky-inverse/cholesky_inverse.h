/** @file
 * Lab 01's contract: the inverse of a symmetric positive-definite matrix, by cuSOLVER.
 *
 * Rules for both core tasks (each challenge states its own):
 * - `a` and `inverse` are separate n×n float matrices in **host** memory, and n ≥ 1. Both triangles
 *   of `a` are given, and both triangles of `inverse` are returned.
 * - `a` comes back unchanged. `inverse` holds garbage on entry. A function may be called again.
 * - The result is 0, or k when the leading minor of order k is not positive definite; `inverse` is
 *   then unspecified.
 * - The cuSOLVER routines that the task names do the arithmetic. The host may fill and copy.
 * - Whatever the function allocates or creates, handles included, is freed before it returns,
 *   whichever result it returns.
 * - When an allocation, a copy or a library call fails, the function ends the program with a
 *   message and a non-zero status, as CUDA_CHECK() does. It need free nothing then.
 * - The simulator finds no fault, such as a workspace that is too small.
 */
#ifndef CHOLESKY_INVERSE_H
#define CHOLESKY_INVERSE_H

#include <cublas_v2.h>
#include <cusolverDn.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Task `solve.c`: factors A = L·Lᵀ with potrf, then solves A·X = I with potrs.
 * @param[in] a the matrix
 * @param[out] inverse its inverse
 * @param n the number of rows and of columns
 * @return 0, or the order of the first leading minor that is not positive definite */
int spd_inverse_solve(const float *a, float *inverse, int n);

/** Task `potri.c`: factors with potrf, then inverts with potri, which fills only one triangle.
 * Parameters and result are those of spd_inverse_solve(). */
int spd_inverse_potri(const float *a, float *inverse, int n);

/** Challenge `batched.cu`: inverts many small matrices with a kernel of your own, and no library.
 * All pointers are to **device** memory. Work goes on the default stream, and the function need
 * not wait for it. Many blocks, which may run in any order, share 4096 matrices or more. Every
 * thread of a block reaches every `__syncthreads()`.
 * At 16384 matrices with n = 16, its estimated speed is at least 4% of the solution's.
 * @param[in] a `count` symmetric n×n matrices, back to back, which come back unchanged
 * @param[out] inverse their inverses, both triangles, in a separate array of the same layout
 * @param[out] info for each matrix 0, or the order of its first leading minor that is not positive
 * definite; that matrix's inverse is then unspecified, and the others are still right
 * @param n from 1 to 32
 * @param count the number of matrices, which may be 0 */
void spd_inverse_batched(const float *a, float *inverse, int *info, int n, int count);

/** Challenge `fast.cu`: one large inverse, in blocks, so that cuBLAS's matrix products do most of
 * the work that follows the factorisation. cuSOLVER and your own kernels may help, but a matrix of
 * 300 rows or more is not simply handed to potrs or potri. Work goes on the default stream, and the
 * function need wait only for its result. It may keep scratch memory for the next call. Every
 * thread of a block reaches every `__syncthreads()`.
 * At n = 2048, its estimated speed is at least 7% of the solution's.
 * @param blas, solver the caller's handles, with their default settings, which they keep
 * @param[in] a the matrix, in **device** memory, which comes back unchanged
 * @param[out] inverse its inverse, both triangles, in a separate device array
 * @param n from 1 to 32768
 * @return as spd_inverse_solve() */
int spd_inverse_fast(cublasHandle_t blas, cusolverDnHandle_t solver, const float *a, float *inverse,
                     int n);

#ifdef __cplusplus
}
#endif

#endif
