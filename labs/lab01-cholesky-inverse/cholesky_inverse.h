/** @file
 * Lab 01's contract: the inverse of a symmetric positive-definite matrix, by cuSOLVER.
 *
 * Rules for both tasks:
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

#ifdef __cplusplus
}
#endif

#endif
