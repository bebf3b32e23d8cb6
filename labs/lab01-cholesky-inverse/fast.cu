/* Challenge: the inverse of one large symmetric positive-definite matrix, in blocks, on cuBLAS.
 *
 * Both matrices are in device memory, and the handles are the caller's. The rules are in
 * cholesky_inverse.h; `make bench LAB=01` times it beside cuSOLVER's own two ways.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"
#include "not_started.h"

int spd_inverse_fast(cublasHandle_t blas, cusolverDnHandle_t solver, const float *a, float *inverse,
                     int n) {
    NOT_STARTED();
    (void)blas, (void)solver, (void)a, (void)inverse, (void)n;

    /* TODO 1: Factor a copy of the matrix as L·Lᵀ, and return early if it is not positive definite.
     */

    /* TODO 2: Invert L, so that nearly all the arithmetic is in large matrix products. */

    /* TODO 3: Form the inverse of the matrix from that of L, and fill both triangles. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
    return 0;
}
