/* cuSOLVER's QR, symmetric eigenvalues and singular values. A vector's sign is free, and may differ
 * from a GPU's. */
#include "libraries/solver.h"

#include "base/alloc.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)

/* These find their own workspace. They are told not to look for NaN, which a GPU would pass on. */
#define LAPACK_DRIVER(call, routine, ...)                                                          \
    (LAPACKE_set_nancheck(0), is_double(call) ? LAPACKE_d##routine(LAPACK_COL_MAJOR, __VA_ARGS__)  \
                                              : LAPACKE_s##routine(LAPACK_COL_MAJOR, __VA_ARGS__))

static int shorter_side(Matrix a) {
    return (int)(a.rows < a.columns ? a.rows : a.columns);
}

static CallState factor_qr(Call *call, Matrix a, const void *tau, const int *device_info) {
    require(call, a.rows >= 0, 1, device_info);
    require(call, a.columns >= 0, 2, device_info);
    require(call, has_room(a), 4, device_info);
    void *values = call_writes(call, a, true);
    void *scales = call_writes(call, vector_of("tau", tau, shorter_side(a), 1), false);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info =
            LAPACK_DRIVER(call, geqrf, (int)a.rows, (int)a.columns, values, (int)a.stride, scales);
    return call_end(call);
}

static CallState form_q(Call *call, Matrix a, int k, const void *tau, const int *device_info) {
    require(call, a.rows >= 0, 1, device_info);
    require(call, a.columns >= 0 && a.columns <= a.rows, 2, device_info);
    require(call, k >= 0 && k <= a.columns, 3, device_info);
    require(call, has_room(a), 5, device_info);
    call_reads(call, (Matrix){a.name, a.pointer, a.rows, k, a.stride, BELOW_DIAGONAL});
    void *values = call_writes(call, a, false);
    const void *scales = call_reads(call, vector_of("tau", tau, k, 1));
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info = LAPACK_DRIVER(call, orgqr, (int)a.rows, (int)a.columns, k, values, (int)a.stride,
                              scales);
    return call_end(call);
}

static CallState apply_q(Call *call, bool on_left, cublasOperation_t operation, Matrix a,
                         const void *tau, Matrix c, const int *device_info) {
    require(call, operation == CUBLAS_OP_N || operation == CUBLAS_OP_T, 2, device_info);
    require(call, c.rows >= 0, 3, device_info);
    require(call, c.columns >= 0, 4, device_info);
    require(call, a.columns >= 0 && a.columns <= a.rows, 5, device_info);
    require(call, has_room(a), 7, device_info);
    require(call, has_room(c), 10, device_info);
    const void *reflectors = call_reads(call, a);
    const void *scales = call_reads(call, vector_of("tau", tau, (int)a.columns, 1));
    void *values = call_writes(call, c, true);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info =
            LAPACK_DRIVER(call, ormqr, on_left ? 'L' : 'R', operation == CUBLAS_OP_N ? 'N' : 'T',
                          (int)c.rows, (int)c.columns, (int)a.columns, reflectors, (int)a.stride,
                          scales, values, (int)c.stride);
    return call_end(call);
}

static CallState find_eigenvalues(Call *call, bool with_vectors, Matrix a, const void *w,
                                  const int *device_info) {
    require(call, a.part != WHOLE, 2, device_info);
    require(call, a.rows >= 0, 3, device_info);
    require(call, has_room(a), 5, device_info);
    call_reads(call, a);
    Matrix result = with_vectors ? whole(a.name, a.pointer, a.rows, a.columns, a.stride) : a;
    void *values = call_writes(call, result, false);
    void *eigenvalues = call_writes(call, vector_of("W", w, (int)a.rows, 1), false);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info = LAPACK_DRIVER(call, syevd, with_vectors ? 'V' : 'N', side_letter(a), (int)a.rows,
                              values, (int)a.stride, eigenvalues);
    call_end(call);
    if (!with_vectors) /* cuSOLVER works in the lower triangle, whichever it is given */
        call_destroys(call,
                      a.part == LOWER ? a : whole(a.name, a.pointer, a.rows, a.columns, a.stride));
    return call->state;
}

/* U or VT, and which of its vectors are wanted: All, Some, None, or those that Overwrite A. */
typedef struct {
    char job;
    Matrix matrix;
} Vectors;

static bool is_job(char job) {
    return job && strchr("ASNO", job);
}

static bool is_wanted(Vectors vectors) {
    return vectors.job == 'A' || vectors.job == 'S';
}

static bool has_room_if_wanted(Vectors vectors) {
    return is_wanted(vectors) ? has_room(vectors.matrix) : vectors.matrix.stride >= 1;
}

static CallState find_singular_values(Call *call, Matrix a, const void *s, Vectors u, Vectors vt,
                                      const int *device_info) {
    require(call, is_job(u.job), 1, device_info);
    require(call, is_job(vt.job) && (u.job != 'O' || vt.job != 'O'), 2, device_info);
    require(call, a.rows >= 0, 3, device_info);
    require(call, a.columns >= 0, 4, device_info);
    require_valid(call, a.rows >= a.columns); /* cuSOLVER's own limit */
    require(call, has_room(a), 6, device_info);
    require(call, has_room_if_wanted(u), 9, device_info);
    require(call, has_room_if_wanted(vt), 11, device_info);
    void *values = call_writes(call, a, true);
    void *singular = call_writes(call, vector_of("S", s, (int)a.columns, 1), false);
    void *left = is_wanted(u) ? call_writes(call, u.matrix, false) : NULL;
    void *right = is_wanted(vt) ? call_writes(call, vt.matrix, false) : NULL;
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (!is_good(call))
        return call_end(call);
    void *unconverged = must_calloc((size_t)a.columns, call->element_bytes);
    *info = LAPACK_DRIVER(call, gesvd, u.job, vt.job, (int)a.rows, (int)a.columns, values,
                          (int)a.stride, singular, left, (int)u.matrix.stride, right,
                          (int)vt.matrix.stride, unconverged);
    free(unconverged);
    call_end(call);
    if (u.job != 'O' && vt.job != 'O')
        call_destroys(call, a);
    return call->state;
}

#define ROUTINES(prefix, real)                                                                     \
    cusolverStatus_t prefix##geqrf_bufferSize(cusolverDnHandle_t handle, int m, int n, real *A,    \
                                              int lda, int *lwork) {                               \
        return buffer_size(__func__, handle, true, m, FACTOR_WORK, lwork);                         \
    }                                                                                              \
    cusolverStatus_t prefix##geqrf(cusolverDnHandle_t handle, int m, int n, real *A, int lda,      \
                                   real *TAU, real *Workspace, int Lwork, int *devInfo) {          \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        needs_work(&call, Workspace, Lwork, m);                                                    \
        return solver_status(factor_qr(&call, whole("the matrix A", A, m, n, lda), TAU, devInfo)); \
    }                                                                                              \
    cusolverStatus_t prefix##orgqr_bufferSize(cusolverDnHandle_t handle, int m, int n, int k,      \
                                              const real *A, int lda, const real *tau,             \
                                              int *lwork) {                                        \
        return buffer_size(__func__, handle, true, m, FACTOR_WORK, lwork);                         \
    }                                                                                              \
    cusolverStatus_t prefix##orgqr(cusolverDnHandle_t handle, int m, int n, int k, real *A,        \
                                   int lda, const real *tau, real *work, int lwork, int *info) {   \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        needs_work(&call, work, lwork, m);                                                         \
        return solver_status(form_q(&call, whole("the matrix A", A, m, n, lda), k, tau, info));    \
    }                                                                                              \
    cusolverStatus_t prefix##ormqr_bufferSize(                                                     \
        cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t trans, int m, int n,   \
        int k, const real *A, int lda, const real *tau, const real *C, int ldc, int *lwork) {      \
        return buffer_size(__func__, handle, true, side == CUBLAS_SIDE_LEFT ? m : n, FACTOR_WORK,  \
                           lwork);                                                                 \
    }                                                                                              \
    cusolverStatus_t prefix##ormqr(cusolverDnHandle_t handle, cublasSideMode_t side,               \
                                   cublasOperation_t trans, int m, int n, int k, const real *A,    \
                                   int lda, const real *tau, real *C, int ldc, real *work,         \
                                   int lwork, int *devInfo) {                                      \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        require(&call, side <= CUBLAS_SIDE_RIGHT, 1, devInfo);                                     \
        bool on_left = side == CUBLAS_SIDE_LEFT;                                                   \
        Matrix a = {"the matrix A", A, on_left ? m : n, k, lda, BELOW_DIAGONAL};                   \
        needs_work(&call, work, lwork, a.rows);                                                    \
        return solver_status(                                                                      \
            apply_q(&call, on_left, trans, a, tau, whole("the matrix C", C, m, n, ldc), devInfo)); \
    }                                                                                              \
    cusolverStatus_t prefix##syevd_bufferSize(cusolverDnHandle_t handle, cusolverEigMode_t jobz,   \
                                              cublasFillMode_t uplo, int n, const real *A,         \
                                              int lda, const real *W, int *lwork) {                \
        return buffer_size(__func__, handle, n >= 0, n, FACTOR_WORK, lwork);                       \
    }                                                                                              \
    cusolverStatus_t prefix##syevd(cusolverDnHandle_t handle, cusolverEigMode_t jobz,              \
                                   cublasFillMode_t uplo, int n, real *A, int lda, real *W,        \
                                   real *work, int lwork, int *info) {                             \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        require(&call, jobz <= CUSOLVER_EIG_MODE_VECTOR, 1, info);                                 \
        needs_work(&call, work, lwork, n);                                                         \
        Matrix a = triangle(uplo, A, n, lda);                                                      \
        return solver_status(                                                                      \
            find_eigenvalues(&call, jobz == CUSOLVER_EIG_MODE_VECTOR, a, W, info));                \
    }                                                                                              \
    cusolverStatus_t prefix##gesvd_bufferSize(cusolverDnHandle_t handle, int m, int n,             \
                                              int *lwork) {                                        \
        return buffer_size(__func__, handle, true, m, FACTOR_WORK, lwork);                         \
    }                                                                                              \
    cusolverStatus_t prefix##gesvd(cusolverDnHandle_t handle, signed char jobu, signed char jobvt, \
                                   int m, int n, real *A, int lda, real *S, real *U, int ldu,      \
                                   real *VT, int ldvt, real *work, int lwork, real *rwork,         \
                                   int *info) {                                                    \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        needs_work(&call, work, lwork, m);                                                         \
        Vectors u = {(char)jobu, whole("U", U, m, jobu == 'A' ? m : n, ldu)};                      \
        Vectors vt = {(char)jobvt, whole("VT", VT, n, n, ldvt)};                                   \
        return solver_status(                                                                      \
            find_singular_values(&call, whole("the matrix A", A, m, n, lda), S, u, vt, info));     \
    }

ROUTINES(cusolverDnS, float)
ROUTINES(cusolverDnD, double)
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)
