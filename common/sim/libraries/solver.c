/* cuSOLVER's dense Cholesky and LU routines, over LAPACK. */
#include "libraries/call.h"

#include <cusolverDn.h>
#include <lapacke.h>
#include <math.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)

#define LAPACK(call, routine, ...)                                                                 \
    (is_double(call) ? LAPACKE_d##routine##_work(LAPACK_COL_MAJOR, __VA_ARGS__)                    \
                     : LAPACKE_s##routine##_work(LAPACK_COL_MAJOR, __VA_ARGS__))

/* Workspace in elements for each row of the matrix. The two differ, as on a GPU, so that a size
 * taken from the wrong routine shows. */
enum { FACTOR_WORK = 1, INVERT_WORK = 2 };

static cusolverStatus_t status_of(CallState state) {
    static const cusolverStatus_t STATUSES[] = {[CALL_GOOD] = CUSOLVER_STATUS_SUCCESS,
                                                [CALL_NO_HANDLE] = CUSOLVER_STATUS_NOT_INITIALIZED,
                                                [CALL_BAD_VALUE] = CUSOLVER_STATUS_INVALID_VALUE,
                                                [CALL_FAULTED] = CUSOLVER_STATUS_EXECUTION_FAILED,
                                                [CALL_WILL_FAULT] = CUSOLVER_STATUS_SUCCESS};
    return STATUSES[state];
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle) {
    return status_of(library_create(handle, "cuSOLVER handle") ? CALL_NO_HANDLE : CALL_GOOD);
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
    return status_of(library_destroy(handle, __func__));
}

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *params) {
    return status_of(library_create(params, "cuSOLVER params object") ? CALL_NO_HANDLE : CALL_GOOD);
}

cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params) {
    return status_of(library_destroy(params, __func__));
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t streamId) {
    return status_of(library_set_stream(handle, streamId, __func__));
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *streamId) {
    return status_of(library_get_stream(handle, streamId, __func__));
}

/* Unless `holds`, refuses the call and leaves minus the argument's position in devInfo. */
static void require(Call *call, bool holds, int position, const int *device_info) {
    int *info = holds ? NULL : call_fills(call, "devInfo", device_info, sizeof *info);
    if (info) {
        *info = -position;
        call->state = CALL_BAD_VALUE;
    }
}

static bool has_room(Matrix matrix) {
    return matrix.stride >= matrix.rows && matrix.stride >= 1;
}

/* WHOLE, which no routine takes, for anything but a triangle. */
static Part part_of(cublasFillMode_t fill) {
    return fill == CUBLAS_FILL_MODE_LOWER ? LOWER : fill == CUBLAS_FILL_MODE_UPPER ? UPPER : WHOLE;
}

static Matrix triangle(cublasFillMode_t fill, const void *a, int64_t n, int64_t lda) {
    return (Matrix){"the matrix A", a, n, n, lda, part_of(fill)};
}

static char side_letter(Matrix a) {
    return a.part == LOWER ? 'L' : 'U';
}

static cusolverStatus_t buffer_size(const char *function, const void *handle, bool is_valid,
                                    int64_t n, int each, int *elements) {
    if (!handle_find(handle, function))
        return CUSOLVER_STATUS_NOT_INITIALIZED;
    if (!is_valid)
        return CUSOLVER_STATUS_INVALID_VALUE;
    *elements = n > 0 ? (int)n * each : 0;
    return CUSOLVER_STATUS_SUCCESS;
}

static void needs_work(Call *call, const void *work, int64_t elements, int64_t needed) {
    call_needs_workspace(call, work, elements * (int64_t)call->element_bytes,
                         (size_t)(needed > 0 ? needed : 0) * call->element_bytes);
}

/* cuSOLVER stops at a pivot that is NaN, and only some builds of LAPACK do. */
static int factor(const Call *call, Matrix a, void *values) {
    int info = LAPACK(call, potrf, side_letter(a), (int)a.rows, values, (int)a.stride);
    for (int i = 0; i < (info ? info : a.rows); i++) {
        int64_t at = i * (a.stride + 1);
        if (is_double(call) ? isnan(((double *)values)[at]) : isnan(((float *)values)[at]))
            return i + 1;
    }
    return info;
}

/* potrf and potri take the same arguments. */
static CallState overwrite_triangle(Call *call, bool inverts, Matrix a, const int *device_info) {
    require(call, a.part != WHOLE, 1, device_info);
    require(call, a.rows >= 0, 2, device_info);
    require(call, has_room(a), 4, device_info);
    void *values = call_writes(call, a, true);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call) && inverts)
        *info = LAPACK(call, potri, side_letter(a), (int)a.rows, values, (int)a.stride);
    else if (is_good(call))
        *info = factor(call, a, values);
    return call_end(call);
}

static Matrix right_side(const void *b, int64_t n, int64_t count, int64_t ldb) {
    return (Matrix){"the right-hand side B", b, n, count, ldb, WHOLE};
}

static CallState solve(Call *call, Matrix a, Matrix b, const int *device_info) {
    require(call, a.part != WHOLE, 1, device_info);
    require(call, a.rows >= 0, 2, device_info);
    require(call, b.columns >= 0, 3, device_info);
    require(call, has_room(a), 5, device_info);
    require(call, has_room(b), 7, device_info);
    const void *factored = call_reads(call, a);
    void *values = call_writes(call, b, true);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info = LAPACK(call, potrs, side_letter(a), (int)a.rows, (int)b.columns, factored,
                       (int)a.stride, values, (int)b.stride);
    return call_end(call);
}

static const void *const *batch(Call *call, const void *pointers, int count) {
    if (is_good(call) && count < 0)
        call->state = CALL_BAD_VALUE;
    return call_looks_up(call, "the array of pointers", pointers, (size_t)count * sizeof(void *));
}

static CallState factor_batch(Call *call, cublasFillMode_t fill, int n, const void *matrices,
                              int lda, const int *infos, int count) {
    const void *const *a = batch(call, matrices, count);
    for (int i = 0; i < count && is_good(call); i++)
        overwrite_triangle(call, false, triangle(fill, a[i], n, lda), infos + i);
    return call->state;
}

static CallState solve_batch(Call *call, Matrix a, Matrix b, const int *info, int count) {
    const void *const *factors = batch(call, a.pointer, count);
    const void *const *sides = batch(call, b.pointer, count);
    if (is_good(call) && b.columns != 1) /* cuSOLVER's own limit */
        call->state = CALL_BAD_VALUE;
    for (int i = 0; i < count && is_good(call); i++) {
        a.pointer = factors[i];
        b.pointer = sides[i];
        solve(call, a, b, info);
    }
    return call->state;
}

static CallState factor_lu(Call *call, Matrix a, const int *device_pivots, const int *device_info) {
    if (!device_pivots)
        finding_unsupported(calling_place(), "the simulator lacks getrf without pivoting");
    require(call, a.rows >= 0, 1, device_info);
    require(call, a.columns >= 0, 2, device_info);
    require(call, has_room(a), 4, device_info);
    if (call->state == CALL_BAD_VALUE)
        return CALL_GOOD; /* getrf tells of it in devInfo alone */
    void *values = call_writes(call, a, true);
    size_t count = (size_t)(a.rows < a.columns ? a.rows : a.columns);
    int *pivots = call_fills(call, "devIpiv", device_pivots, count * sizeof *pivots);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info = LAPACK(call, getrf, (int)a.rows, (int)a.columns, values, (int)a.stride, pivots);
    return call_end(call);
}

static CallState solve_lu(Call *call, cublasOperation_t operation, Matrix a,
                          const int *device_pivots, Matrix b, const int *device_info) {
    if (!device_pivots)
        finding_unsupported(calling_place(), "the simulator lacks getrs without pivoting");
    const void *factors = call_reads(call, a);
    const int *pivots = call_looks_up(call, "devIpiv", device_pivots, (size_t)a.rows * sizeof(int));
    for (int64_t i = 0; is_good(call) && i < a.rows; i++)
        if (pivots[i] < 1 || pivots[i] > a.rows) /* LAPACK would follow it out of the array */
            call->state = CALL_BAD_VALUE;
    void *values = call_writes(call, b, true);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (is_good(call))
        *info = LAPACK(call, getrs, operation == CUBLAS_OP_N ? 'N' : 'T', (int)a.rows,
                       (int)b.columns, factors, (int)a.stride, pivots, values, (int)b.stride);
    return call_end(call);
}

#define IN_PLACE_ROUTINE(name, real, inverts, work)                                                \
    cusolverStatus_t name##_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n,    \
                                       real *A, int lda, int *Lwork) {                             \
        return buffer_size(__func__, handle, part_of(uplo) != WHOLE, n, work, Lwork);              \
    }                                                                                              \
    cusolverStatus_t name(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, real *A,        \
                          int lda, real *Workspace, int Lwork, int *devInfo) {                     \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        needs_work(&call, Workspace, Lwork, (int64_t)n *work);                                     \
        Matrix a = triangle(uplo, A, n, lda);                                                      \
        return status_of(overwrite_triangle(&call, inverts, a, devInfo));                          \
    }

#define ROUTINES(prefix, real)                                                                     \
    IN_PLACE_ROUTINE(prefix##potrf, real, false, FACTOR_WORK)                                      \
    IN_PLACE_ROUTINE(prefix##potri, real, true, INVERT_WORK)                                       \
    cusolverStatus_t prefix##potrs(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n,        \
                                   int nrhs, const real *A, int lda, real *B, int ldb,             \
                                   int *devInfo) {                                                 \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        Matrix a = triangle(uplo, A, n, lda);                                                      \
        return status_of(solve(&call, a, right_side(B, n, nrhs, ldb), devInfo));                   \
    }                                                                                              \
    cusolverStatus_t prefix##potrfBatched(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
                                          real *Aarray[], int lda, int *infoArray,                 \
                                          int batchSize) {                                         \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        return status_of(factor_batch(&call, uplo, n, Aarray, lda, infoArray, batchSize));         \
    }                                                                                              \
    cusolverStatus_t prefix##potrsBatched(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
                                          int nrhs, real *A[], int lda, real *B[], int ldb,        \
                                          int *d_info, int batchSize) {                            \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        Matrix a = triangle(uplo, A, n, lda);                                                      \
        return status_of(solve_batch(&call, a, right_side(B, n, nrhs, ldb), d_info, batchSize));   \
    }                                                                                              \
    cusolverStatus_t prefix##getrf_bufferSize(cusolverDnHandle_t handle, int m, int n, real *A,    \
                                              int lda, int *Lwork) {                               \
        return buffer_size(__func__, handle, true, m, FACTOR_WORK, Lwork);                         \
    }                                                                                              \
    cusolverStatus_t prefix##getrf(cusolverDnHandle_t handle, int m, int n, real *A, int lda,      \
                                   real *Workspace, int *devIpiv, int *devInfo) {                  \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        needs_work(&call, Workspace, m, m);                                                        \
        Matrix a = {"the matrix A", A, m, n, lda, WHOLE};                                          \
        return status_of(factor_lu(&call, a, devIpiv, devInfo));                                   \
    }                                                                                              \
    cusolverStatus_t prefix##getrs(cusolverDnHandle_t handle, cublasOperation_t trans, int n,      \
                                   int nrhs, const real *A, int lda, const int *devIpiv, real *B,  \
                                   int ldb, int *devInfo) {                                        \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        Matrix a = {"the matrix A", A, n, n, lda, WHOLE};                                          \
        return status_of(                                                                          \
            solve_lu(&call, trans, a, devIpiv, right_side(B, n, nrhs, ldb), devInfo));             \
    }

ROUTINES(cusolverDnS, float)
ROUTINES(cusolverDnD, double)

static size_t element_bytes(cudaDataType type, cudaDataType other) {
    if (type != other || (type != CUDA_R_32F && type != CUDA_R_64F))
        finding_unsupported(calling_place(), "the simulator's cuSOLVER has only float and double");
    return type == CUDA_R_32F ? sizeof(float) : sizeof(double);
}

/* The 64-bit interface counts its workspace in bytes. */
cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             cublasFillMode_t uplo, int64_t n,
                                             cudaDataType dataTypeA, const void *A, int64_t lda,
                                             cudaDataType computeType,
                                             size_t *workspaceInBytesOnDevice,
                                             size_t *workspaceInBytesOnHost) {
    int elements = 0;
    cusolverStatus_t status =
        buffer_size(__func__, handle, part_of(uplo) != WHOLE, n, FACTOR_WORK, &elements);
    *workspaceInBytesOnDevice = (size_t)elements * element_bytes(dataTypeA, computeType);
    *workspaceInBytesOnHost = 0;
    return status;
}

cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasFillMode_t uplo, int64_t n, cudaDataType dataTypeA, void *A,
                                  int64_t lda, cudaDataType computeType, void *bufferOnDevice,
                                  size_t workspaceInBytesOnDevice, void *bufferOnHost,
                                  size_t workspaceInBytesOnHost, int *info) {
    Call call = call_begin(__func__, handle, element_bytes(dataTypeA, computeType));
    needs_work(&call, bufferOnDevice, (int64_t)(workspaceInBytesOnDevice / call.element_bytes), n);
    return status_of(overwrite_triangle(&call, false, triangle(uplo, A, n, lda), info));
}

cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasFillMode_t uplo, int64_t n, int64_t nrhs,
                                  cudaDataType dataTypeA, const void *A, int64_t lda,
                                  cudaDataType dataTypeB, void *B, int64_t ldb, int *info) {
    Call call = call_begin(__func__, handle, element_bytes(dataTypeA, dataTypeB));
    Matrix a = triangle(uplo, A, n, lda);
    return status_of(solve(&call, a, right_side(B, n, nrhs, ldb), info));
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)
