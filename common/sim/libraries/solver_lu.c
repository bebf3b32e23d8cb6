/* LU factors and what is solved with them, in cuSOLVER and, for batches, in cuBLAS. */
#include "libraries/blas.h"
#include "libraries/solver.h"

#include "base/alloc.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)

/* LAPACK always pivots, and NVIDIA's libraries do not if they are given no array for it. */
static int eliminate_in_order(const Call *call, void *values, Matrix a) {
    for (int64_t k = 0; k < a.rows && k < a.columns; k++) {
        double pivot = element_at(call, values, k * a.stride + k);
        if (pivot == 0)
            return (int)k + 1;
        for (int64_t row = k + 1; row < a.rows; row++) {
            double ratio = element_at(call, values, k * a.stride + row) / pivot;
            set_element(call, values, k * a.stride + row, ratio);
            for (int64_t at = (k + 1) * a.stride; at < a.columns * a.stride; at += a.stride)
                set_element(call, values, at + row,
                            element_at(call, values, at + row) -
                                ratio * element_at(call, values, at + k));
        }
    }
    return 0;
}

static CallState factor_lu(Call *call, Matrix a, const int *device_pivots, const int *device_info) {
    void *values = call_writes(call, a, true);
    size_t count = device_pivots ? (size_t)(a.rows < a.columns ? a.rows : a.columns) : 0;
    int *pivots = call_fills(call, "devIpiv", device_pivots, count * sizeof *pivots);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info =
            pivots ? LAPACK(call, getrf, (int)a.rows, (int)a.columns, values, (int)a.stride, pivots)
                   : eliminate_in_order(call, values, a);
    return call_end(call);
}

/* cuSOLVER's getrf tells of a bad argument in devInfo alone. */
static CallState getrf(Call *call, Matrix a, const int *device_pivots, const int *device_info) {
    require(call, a.rows >= 0, 1, device_info);
    require(call, a.columns >= 0, 2, device_info);
    require(call, has_room(a), 4, device_info);
    return call->state == CALL_BAD_VALUE ? CALL_GOOD
                                         : factor_lu(call, a, device_pivots, device_info);
}

/* The rows' exchanges, or none if there is no array of them. Free it. */
static int *checked_pivots(Call *call, const int *device_pivots, int64_t n) {
    size_t count = is_good(call) ? (size_t)n : 0;
    const int *given =
        call_looks_up(call, "devIpiv", device_pivots, device_pivots ? count * sizeof(int) : 0);
    int *pivots = must_calloc(count, sizeof *pivots);
    for (size_t i = 0; i < count; i++) {
        pivots[i] = given ? given[i] : (int)i + 1;
        require_valid(call, pivots[i] >= 1 && pivots[i] <= n); /* LAPACK would leave the array */
    }
    return pivots;
}

static void substitute(Call *call, cublasOperation_t operation, const void *factors, Matrix a,
                       const int *device_pivots, void *values, Matrix b) {
    int *pivots = checked_pivots(call, device_pivots, a.rows);
    if (is_good(call))
        LAPACK(call, getrs, operation == CUBLAS_OP_N ? 'N' : 'T', (int)a.rows, (int)b.columns,
               factors, (int)a.stride, pivots, values, (int)b.stride);
    free(pivots);
}

static CallState solve_lu(Call *call, cublasOperation_t operation, Matrix a,
                          const int *device_pivots, Matrix b) {
    require_valid(call, is_operation(operation));
    const void *factors = call_reads(call, a);
    void *values = call_writes(call, b, true);
    substitute(call, operation, factors, a, device_pivots, values, b);
    return call_end(call);
}

static CallState invert_lu(Call *call, Matrix a, const int *device_pivots, Matrix inverse,
                           const int *device_info) {
    const void *factors = call_reads(call, a);
    void *values = call_writes(call, inverse, false);
    int *info = call_fills(call, "infoArray", device_info, sizeof *info);
    if (is_good(call))
        *info = 0;
    for (int64_t column = a.columns; is_good(call) && column-- > 0;) {
        for (int64_t row = 0; row < a.rows; row++)
            set_element(call, values, column * inverse.stride + row, row == column);
        if (element_at(call, factors, column * a.stride + column) == 0)
            *info = (int)column + 1;
    }
    substitute(call, CUBLAS_OP_N, factors, a, device_pivots, values, inverse);
    return call_end(call);
}

static void clear_info(Call *call, const int *device_info) {
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info = 0;
}

/* What getrsBatched leaves in its `info`, which is on the host. */
static int bad_position(cublasOperation_t operation, Matrix a, Matrix b) {
    return !is_operation(operation) ? -1
           : a.rows < 0             ? -2
           : b.columns < 0          ? -3
           : !has_room(a)           ? -5
           : !has_room(b)           ? -8
                                    : 0;
}

static const int *pivots_of(const int *all, int number, int n) {
    return all ? all + (int64_t)number * n : NULL;
}

#define SOLVER_ROUTINES(prefix, real)                                                              \
    cusolverStatus_t prefix##getrf_bufferSize(cusolverDnHandle_t handle, int m, int n, real *A,    \
                                              int lda, int *Lwork) {                               \
        return buffer_size(__func__, handle, true, m, FACTOR_WORK, Lwork);                         \
    }                                                                                              \
    cusolverStatus_t prefix##getrf(cusolverDnHandle_t handle, int m, int n, real *A, int lda,      \
                                   real *Workspace, int *devIpiv, int *devInfo) {                  \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        needs_work(&call, Workspace, m, m);                                                        \
        return solver_status(getrf(&call, whole("the matrix A", A, m, n, lda), devIpiv, devInfo)); \
    }                                                                                              \
    cusolverStatus_t prefix##getrs(cusolverDnHandle_t handle, cublasOperation_t trans, int n,      \
                                   int nrhs, const real *A, int lda, const int *devIpiv, real *B,  \
                                   int ldb, int *devInfo) {                                        \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        solve_lu(&call, trans, whole("the matrix A", A, n, n, lda), devIpiv,                       \
                 right_side(B, n, nrhs, ldb));                                                     \
        clear_info(&call, devInfo);                                                                \
        return solver_status(call.state);                                                          \
    }

#define BATCHED_ROUTINES(prefix, real)                                                             \
    cublasStatus_t prefix##getrfBatched(cublasHandle_t handle, int n, real *const A[], int lda,    \
                                        int *P, int *info, int batchSize) {                        \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        const void *const *a = call_batch(&call, A, batchSize);                                    \
        for (int i = 0; i < batchSize && n != 0 && is_good(&call); i++)                            \
            factor_lu(&call, whole("A", a[i], n, n, lda), pivots_of(P, i, n), info + i);           \
        return blas_status(call.state);                                                            \
    }                                                                                              \
    cublasStatus_t prefix##getriBatched(cublasHandle_t handle, int n, const real *const A[],       \
                                        int lda, const int *P, real *const C[], int ldc,           \
                                        int *info, int batchSize) {                                \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        const void *const *a = call_batch(&call, A, batchSize);                                    \
        const void *const *c = call_batch(&call, C, batchSize);                                    \
        for (int i = 0; i < batchSize && n != 0 && is_good(&call); i++)                            \
            invert_lu(&call, whole("A", a[i], n, n, lda), pivots_of(P, i, n),                      \
                      whole("C", c[i], n, n, ldc), info + i);                                      \
        return blas_status(call.state);                                                            \
    }                                                                                              \
    cublasStatus_t prefix##getrsBatched(cublasHandle_t handle, cublasOperation_t trans, int n,     \
                                        int nrhs, const real *const Aarray[], int lda,             \
                                        const int *devIpiv, real *const Barray[], int ldb,         \
                                        int *info, int batchSize) {                                \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        require_valid(&call, info != NULL);                                                        \
        if (is_good(&call))                                                                        \
            *info =                                                                                \
                bad_position(trans, whole("A", NULL, n, n, lda), right_side(NULL, n, nrhs, ldb));  \
        require_valid(&call, !info || *info == 0);                                                 \
        if (is_good(&call) && batchSize <= 0)                                                      \
            return CUBLAS_STATUS_EXECUTION_FAILED;                                                 \
        const void *const *a = call_batch(&call, Aarray, batchSize);                               \
        const void *const *b = call_batch(&call, Barray, batchSize);                               \
        for (int i = 0; i < batchSize && is_good(&call); i++)                                      \
            solve_lu(&call, trans, whole("A", a[i], n, n, lda), pivots_of(devIpiv, i, n),          \
                     right_side(b[i], n, nrhs, ldb));                                              \
        return blas_status(call.state);                                                            \
    }

SOLVER_ROUTINES(cusolverDnS, float)
SOLVER_ROUTINES(cusolverDnD, double)
BATCHED_ROUTINES(cublasS, float)
BATCHED_ROUTINES(cublasD, double)
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)
