/* cuBLAS's handle, statuses, scalars and copies. */
#include "libraries/blas.h"

#include "machine/settings.h"
#include "runtime/copies.h"

#include <math.h>

cublasStatus_t blas_status(CallState state) {
    static const cublasStatus_t STATUSES[] = {[CALL_GOOD] = CUBLAS_STATUS_SUCCESS,
                                              [CALL_NO_HANDLE] = CUBLAS_STATUS_NOT_INITIALIZED,
                                              [CALL_BAD_VALUE] = CUBLAS_STATUS_INVALID_VALUE,
                                              [CALL_FAULTED] = CUBLAS_STATUS_EXECUTION_FAILED,
                                              [CALL_WILL_FAULT] = CUBLAS_STATUS_SUCCESS,
                                              [CALL_IDLE] = CUBLAS_STATUS_SUCCESS};
    return STATUSES[state];
}

static bool scalars_are_on_device(const Call *call) {
    return call->handle && call->handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE;
}

/* On a GPU the library would follow a device pointer here, and the program would crash. */
static void *host_scalar(Call *call, const char *name, const void *pointer) {
    const Region *region = region_near((uintptr_t)pointer);
    bool is_on_device = region && !is_host_visible(region);
    if (is_good(call) && is_on_device &&
        finding_begin(FINDING_DEVICE_POINTER, calling_place(), "%s of %s is in device memory", name,
                      call->function))
        finding_end("Scalars lie on the host, unless cublasSetPointerMode says otherwise.");
    void *scalar = sim_host_object(pointer, sizeof(double));
    require_valid(call, scalar && !is_on_device);
    return scalar;
}

const void *scalar_bytes(Call *call, const char *name, const void *pointer) {
    return scalars_are_on_device(call) ? call_reads(call, vector_of(name, pointer, 1, 1))
                                       : host_scalar(call, name, pointer);
}

void *result_bytes(Call *call, void *pointer, size_t bytes) {
    if (is_good(call) && !scalars_are_on_device(call)) /* the call returns with its result */
        wait_for(queue_end(handle_queue(call->handle, call->function)));
    return scalars_are_on_device(call) ? call_fills(call, "the result", pointer, bytes)
                                       : host_scalar(call, "the result", pointer);
}

double read_scalar(Call *call, const char *name, const void *pointer) {
    pointer = scalar_bytes(call, name, pointer);
    return is_good(call) ? element_at(call, pointer, 0) : 0;
}

void write_scalar(Call *call, void *pointer, double value) {
    pointer = result_bytes(call, pointer, call->element_bytes);
    if (is_good(call))
        set_element(call, pointer, 0, settings()->spoils_arithmetic ? NAN : value);
}

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
    return blas_status(library_create(handle, "cuBLAS handle") ? CALL_NO_HANDLE : CALL_GOOD);
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
    return blas_status(library_destroy(handle, "cublasDestroy"));
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t streamId) {
    return blas_status(library_set_stream(handle, streamId, "cublasSetStream"));
}

cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *streamId) {
    return blas_status(library_get_stream(handle, streamId, "cublasGetStream"));
}

/* NULL unless the handle is live and `is_valid`; `*status` then says why. */
static Handle *settings_of(cublasHandle_t handle, const char *function, bool is_valid,
                           cublasStatus_t *status) {
    Handle *found = handle_find(handle, function);
    *status = blas_status(!found ? CALL_NO_HANDLE : is_valid ? CALL_GOOD : CALL_BAD_VALUE);
    return is_valid ? found : NULL;
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode) {
    cublasStatus_t status;
    Handle *found =
        settings_of(handle, "cublasSetPointerMode", mode <= CUBLAS_POINTER_MODE_DEVICE, &status);
    if (found)
        found->pointer_mode = (int)mode;
    return status;
}

cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode) {
    cublasStatus_t status;
    const Handle *found = settings_of(handle, "cublasGetPointerMode", mode != NULL, &status);
    if (found)
        *mode = (cublasPointerMode_t)found->pointer_mode;
    return status;
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version) {
    (void)handle;
    if (!version)
        return CUBLAS_STATUS_INVALID_VALUE;
    *version = CUBLAS_VERSION;
    return CUBLAS_STATUS_SUCCESS;
}

/* Every mode allows full precision, which is what BLAS gives. */
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    bool is_mode = mode < 2 * CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION; /* the top flag */
    cublasStatus_t status;
    Handle *found = settings_of(handle, __func__, is_mode, &status);
    if (found)
        found->math_mode = (int)mode;
    return status;
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode) {
    cublasStatus_t status;
    const Handle *found = settings_of(handle, __func__, mode != NULL, &status);
    if (found)
        *mode = (cublasMath_t)found->math_mode;
    return status;
}

static cublasStatus_t copy_matrix(int rows, int columns, int size, const void *from,
                                  int from_stride, void *to, int to_stride,
                                  enum cudaMemcpyKind kind, Order order) {
    if (rows < 0 || columns < 0 || size <= 0 || from_stride <= 0 || to_stride <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    size_t bytes = (size_t)size;
    cudaError_t status = copy(to, (size_t)to_stride * bytes, from, (size_t)from_stride * bytes,
                              (Extent){(size_t)rows * bytes, (size_t)columns}, kind, order);
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

cublasStatus_t cublasSetMatrix(int rows, int cols, int elemSize, const void *A, int lda, void *B,
                               int ldb) {
    return copy_matrix(rows, cols, elemSize, A, lda, B, ldb, cudaMemcpyHostToDevice, AT_ONCE);
}

cublasStatus_t cublasGetMatrix(int rows, int cols, int elemSize, const void *A, int lda, void *B,
                               int ldb) {
    return copy_matrix(rows, cols, elemSize, A, lda, B, ldb, cudaMemcpyDeviceToHost, AT_ONCE);
}

cublasStatus_t cublasSetVector(int n, int elemSize, const void *x, int incx, void *devicePtr,
                               int incy) {
    return cublasSetMatrix(1, n, elemSize, x, incx, devicePtr, incy);
}

cublasStatus_t cublasGetVector(int n, int elemSize, const void *x, int incx, void *y, int incy) {
    return cublasGetMatrix(1, n, elemSize, x, incx, y, incy);
}

cublasStatus_t cublasSetMatrixAsync(int rows, int cols, int elemSize, const void *A, int lda,
                                    void *B, int ldb, cudaStream_t stream) {
    return copy_matrix(rows, cols, elemSize, A, lda, B, ldb, cudaMemcpyHostToDevice,
                       IN_STREAM(stream));
}

cublasStatus_t cublasGetMatrixAsync(int rows, int cols, int elemSize, const void *A, int lda,
                                    void *B, int ldb, cudaStream_t stream) {
    return copy_matrix(rows, cols, elemSize, A, lda, B, ldb, cudaMemcpyDeviceToHost,
                       IN_STREAM(stream));
}

cublasStatus_t cublasSetVectorAsync(int n, int elemSize, const void *hostPtr, int incx,
                                    void *devicePtr, int incy, cudaStream_t stream) {
    return cublasSetMatrixAsync(1, n, elemSize, hostPtr, incx, devicePtr, incy, stream);
}

cublasStatus_t cublasGetVectorAsync(int n, int elemSize, const void *devicePtr, int incx,
                                    void *hostPtr, int incy, cudaStream_t stream) {
    return cublasGetMatrixAsync(1, n, elemSize, devicePtr, incx, hostPtr, incy, stream);
}
