/* cuSOLVER's handle and Cholesky routines, over LAPACK. */
#include "libraries/solver.h"

#include <math.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)

cusolverStatus_t solver_status(CallState state) {
    static const cusolverStatus_t STATUSES[] = {[CALL_GOOD] = CUSOLVER_STATUS_SUCCESS,
                                                [CALL_NO_HANDLE] = CUSOLVER_STATUS_NOT_INITIALIZED,
                                                [CALL_BAD_VALUE] = CUSOLVER_STATUS_INVALID_VALUE,
                                                [CALL_FAULTED] = CUSOLVER_STATUS_EXECUTION_FAILED,
                                                [CALL_WILL_FAULT] = CUSOLVER_STATUS_SUCCESS,
                                                [CALL_IDLE] = CUSOLVER_STATUS_SUCCESS};
    return STATUSES[state];
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle) {
    return solver_status(library_create(handle, "cuSOLVER handle") ? CALL_NO_HANDLE : CALL_GOOD);
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
    return solver_status(library_destroy(handle, __func__));
}

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *params) {
    return solver_status(library_create(params, "cuSOLVER params object") ? CALL_NO_HANDLE
                                                                          : CALL_GOOD);
}

cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params) {
    return solver_status(library_destroy(params, __func__));
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t streamId) {
    return solver_status(library_set_stream(handle, streamId, __func__));
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *streamId) {
    return solver_status(library_get_stream(handle, streamId, __func__));
}

void require(Call *call, bool holds, int position, const int *device_info) {
    int *info = holds ? NULL : call_fills(call, "devInfo", device_info, sizeof *info);
    if (info) {
        *info = -position;
        call->state = CALL_BAD_VALUE;
    }
}

cusolverStatus_t buffer_size(const char *function, const void *handle, bool is_valid, int64_t n,
                             int each, int *elements) {
    if (!handle_find(handle, function))
        return CUSOLVER_STATUS_NOT_INITIALIZED;
    if (!is_valid)
        return CUSOLVER_STATUS_INVALID_VALUE;
    *elements = n > 0 ? (int)n * each : 0;
    return CUSOLVER_STATUS_SUCCESS;
}

void needs_work(Call *call, const void *work, int64_t elements, int64_t needed) {
    call_needs_workspace(call, work, elements * (int64_t)call->element_bytes,
                         (size_t)(needed > 0 ? needed : 0) * call->element_bytes);
}

/* cuSOLVER stops at a pivot that is NaN, and only some builds of LAPACK do. */
static int factor(const Call *call, Matrix a, void *values) {
    int info = LAPACK(call, potrf, side_letter(a), (int)a.rows, values, (int)a.stride);
    for (int i = 0; i < (info ? info : a.rows); i++) {
        if (isnan(element_at(call, values, i * (a.stride + 1))))
            return i + 1;
    }
    return info;
}

/* potrf and potri take the same arguments. `sign` is for require(): the batched routines leave a
 * position that is not negated. */
static void check_triangle(Call *call, Matrix a, int sign, const int *device_info) {
    require(call, a.part != WHOLE, sign * 1, device_info);
    require(call, a.rows >= 0, sign * 2, device_info);
    require(call, has_room(a), sign * 4, device_info);
}

static void check_system(Call *call, Matrix a, Matrix b, int sign, const int *device_info) {
    require(call, a.part != WHOLE, sign * 1, device_info);
    require(call, a.rows >= 0, sign * 2, device_info);
    require(call, b.columns >= 0, sign * 3, device_info);
    require(call, has_room(b), sign * 7, device_info);
    require(call, has_room(a), sign * 5, device_info);
}

static CallState overwrite_triangle(Call *call, bool inverts, Matrix a, const int *device_info) {
    check_triangle(call, a, 1, device_info);
    if (inverts && a.rows == 0)
        return call->state;
    void *values = call_writes(call, a, true);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (call_computes(call, (inverts ? 2 : 1) * pow((double)a.rows, 3) / 3, 2 * a.rows))
        *info = inverts ? LAPACK(call, potri, side_letter(a), (int)a.rows, values, (int)a.stride)
                        : factor(call, a, values);
    else if (is_good(call))
        *info = 0;
    return call_end(call);
}

static CallState solve(Call *call, Matrix a, Matrix b, const int *device_info) {
    check_system(call, a, b, 1, device_info);
    const void *factored = call_reads(call, a);
    void *values = call_writes(call, b, true);
    int *info = call_fills(call, "devInfo", device_info, sizeof *info);
    if (call_computes(call, 2.0 * (double)(a.rows * a.rows) * (double)b.columns, 2 * a.rows))
        *info = LAPACK(call, potrs, side_letter(a), (int)a.rows, (int)b.columns, factored,
                       (int)a.stride, values, (int)b.stride);
    else if (is_good(call))
        *info = 0;
    return call_end(call);
}

/* The batched routines work in the other triangle too, and leave the factor's mirror image there.
 */
static void use_other_triangle(Call *call, Matrix a) {
    Matrix other = a;
    other.part = a.part == LOWER ? ABOVE_DIAGONAL : BELOW_DIAGONAL;
    void *values = call_writes(call, other, false);
    for (int64_t column = 0; values && column < a.columns; column++) {
        for (int64_t row = 0; row < column; row++) {
            int64_t above = column * a.stride + row;
            int64_t below = row * a.stride + column;
            set_element(call, values, a.part == LOWER ? above : below,
                        element_at(call, values, a.part == LOWER ? below : above));
        }
    }
    call_end(call);
    call_destroys(call, other);
}

static CallState factor_batch(Call *call, cublasFillMode_t fill, int n, const void *matrices,
                              int lda, const int *infos, int count) {
    require_valid(call, count > 0);
    Matrix a = triangle(fill, NULL, n, lda);
    check_triangle(call, a, -1, infos);
    const void *const *listed = call_batch(call, matrices, count);
    for (int i = 0; i < count && is_good(call); i++) {
        a.pointer = listed[i];
        overwrite_triangle(call, false, a, infos + i);
        if (a.part == UPPER)
            use_other_triangle(call, a);
    }
    return call->state;
}

static CallState solve_batch(Call *call, Matrix a, Matrix b, const int *info, int count) {
    require(call, count > 0, -9, info);
    require(call, b.columns == 1, -3, info); /* cuSOLVER's own limit */
    check_system(call, a, b, -1, info);
    const void *const *factors = call_batch(call, a.pointer, count);
    const void *const *sides = call_batch(call, b.pointer, count);
    for (int i = 0; i < count && is_good(call); i++) {
        a.pointer = factors[i];
        b.pointer = sides[i];
        solve(call, a, b, info);
        use_other_triangle(call, a);
    }
    return call->state;
}

#define IN_PLACE_ROUTINE(name, real, inverts, work)                                                \
    cusolverStatus_t name##_bufferSize(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n,    \
                                       real *A, int lda, int *Lwork) {                             \
        return buffer_size(__func__, handle, inverts || part_of(uplo) != WHOLE, n, work, Lwork);   \
    }                                                                                              \
    cusolverStatus_t name(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, real *A,        \
                          int lda, real *Workspace, int Lwork, int *devInfo) {                     \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        needs_work(&call, Workspace, Lwork, (int64_t)n *work);                                     \
        Matrix a = triangle(uplo, A, n, lda);                                                      \
        return solver_status(overwrite_triangle(&call, inverts, a, devInfo));                      \
    }

#define ROUTINES(prefix, real)                                                                     \
    IN_PLACE_ROUTINE(prefix##potrf, real, false, FACTOR_WORK)                                      \
    IN_PLACE_ROUTINE(prefix##potri, real, true, INVERT_WORK)                                       \
    cusolverStatus_t prefix##potrs(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n,        \
                                   int nrhs, const real *A, int lda, real *B, int ldb,             \
                                   int *devInfo) {                                                 \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        Matrix a = triangle(uplo, A, n, lda);                                                      \
        return solver_status(solve(&call, a, right_side(B, n, nrhs, ldb), devInfo));               \
    }                                                                                              \
    cusolverStatus_t prefix##potrfBatched(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
                                          real *Aarray[], int lda, int *infoArray,                 \
                                          int batchSize) {                                         \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        return solver_status(factor_batch(&call, uplo, n, Aarray, lda, infoArray, batchSize));     \
    }                                                                                              \
    cusolverStatus_t prefix##potrsBatched(cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
                                          int nrhs, real *A[], int lda, real *B[], int ldb,        \
                                          int *d_info, int batchSize) {                            \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        Matrix a = triangle(uplo, A, n, lda);                                                      \
        return solver_status(                                                                      \
            solve_batch(&call, a, right_side(B, n, nrhs, ldb), d_info, batchSize));                \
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
    return solver_status(overwrite_triangle(&call, false, triangle(uplo, A, n, lda), info));
}

cusolverStatus_t cusolverDnXpotrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasFillMode_t uplo, int64_t n, int64_t nrhs,
                                  cudaDataType dataTypeA, const void *A, int64_t lda,
                                  cudaDataType dataTypeB, void *B, int64_t ldb, int *info) {
    Call call = call_begin(__func__, handle, element_bytes(dataTypeA, dataTypeB));
    Matrix a = triangle(uplo, A, n, lda);
    return solver_status(solve(&call, a, right_side(B, n, nrhs, ldb), info));
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter,bugprone-macro-parentheses)
