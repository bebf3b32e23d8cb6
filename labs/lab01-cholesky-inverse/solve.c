/* Invert a symmetric positive-definite matrix: factor A = L·Lᵀ (potrf), then solve A·X = I (potrs).
 *
 * `a` and `inverse` are n×n, in host memory. Return 0, or k if the leading minor of order k is not
 * positive definite. Check every call and free all you make. The rules are in cholesky_inverse.h.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"
#include "not_started.h"

int spd_inverse_solve(const float *a, float *inverse, int n) {
    NOT_STARTED();
    (void)a, (void)inverse, (void)n;

    /* TODO 1: Get a cuSOLVER handle, and put A and an identity matrix in device memory. */

    /* TODO 2: Factor A with cusolverDnSpotrf. It needs a workspace, whose size the library tells
     * you (in which unit?), and a device int for its verdict on the matrix. */

    /* TODO 3: If the verdict is good, solve with cusolverDnSpotrs and bring the answer home. */

    /* TODO 4: Release everything, whatever the verdict was, and return the verdict. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
    return 0;
}
