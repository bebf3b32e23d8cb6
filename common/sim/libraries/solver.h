/* What the files of the simulator's cuSOLVER share. */
#ifndef SIM_SOLVER_H
#define SIM_SOLVER_H

#include "libraries/call.h"

#include <cusolverDn.h>
#include <lapacke.h>

#define LAPACK(call, routine, ...)                                                                 \
    (is_double(call) ? LAPACKE_d##routine##_work(LAPACK_COL_MAJOR, __VA_ARGS__)                    \
                     : LAPACKE_s##routine##_work(LAPACK_COL_MAJOR, __VA_ARGS__))

/* Workspace in elements for each row of the matrix. The two differ, as on a GPU, so that a size
 * taken from the wrong routine shows. */
enum { FACTOR_WORK = 1, INVERT_WORK = 2 };

cusolverStatus_t solver_status(CallState state);
cusolverStatus_t buffer_size(const char *function, const void *handle, bool is_valid, int64_t n,
                             int each, int *elements);
void needs_work(Call *call, const void *work, int64_t elements, int64_t needed);

/* Unless `holds`, refuses the call and leaves minus the argument's position in devInfo. */
void require(Call *call, bool holds, int position, const int *device_info);

/* WHOLE, which no routine takes, for anything but a triangle. */
static inline Part part_of(cublasFillMode_t fill) {
    return fill == CUBLAS_FILL_MODE_LOWER ? LOWER : fill == CUBLAS_FILL_MODE_UPPER ? UPPER : WHOLE;
}

static inline Matrix triangle(cublasFillMode_t fill, const void *a, int64_t n, int64_t lda) {
    return (Matrix){"the matrix A", a, n, n, lda, part_of(fill)};
}

static inline char side_letter(Matrix a) {
    return a.part == LOWER ? 'L' : 'U';
}

static inline Matrix right_side(const void *b, int64_t n, int64_t count, int64_t ldb) {
    return whole("the right-hand side B", b, n, count, ldb);
}

#endif
