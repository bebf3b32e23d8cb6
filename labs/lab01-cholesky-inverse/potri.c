/* Invert a symmetric positive-definite matrix: factor A = L·Lᵀ (potrf), then invert from L (potri).
 *
 * `a` and `inverse` are n×n, in host memory. Return 0, or k if the leading minor of order k is not
 * positive definite. Check every call and free all you make. The rules are in cholesky_inverse.h.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"
#include "not_started.h"

int spd_inverse_potri(const float *a, float *inverse, int n) {
    NOT_STARTED();
    (void)a, (void)inverse, (void)n;

    /* TODO 1: Factor A on the device, as in solve.c. Each routine has its own workspace size. */

    /* TODO 2: If A is positive definite, turn the factor into the inverse with cusolverDnSpotri. */

    /* TODO 3: Return both triangles, though potri fills one. cuSOLVER stores a matrix column by
     * column: where in memory is its "lower" triangle? */

    /* TODO 4: Release everything, whatever the verdict was, and return the verdict. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
    return 0;
}
