#include "peers.h"

#if __has_include(<cusparse.h>)
#include "buffers.h"

#include <cusparse.h>
#include <err.h>
#include <stdlib.h>

#define CUSPARSE_CHECK(call) check_status((call), #call)

static void check_status(cusparseStatus_t status, const char *call) {
    if (status != CUSPARSE_STATUS_SUCCESS)
        errx(EXIT_FAILURE, "%s failed: %s", call, cusparseGetErrorString(status));
}

static void multiply(bool prepares, int rows, int cols, int entries, const int *row_start,
                     const int *column, const float *value, const float *x, float *y) {
    static cusparseHandle_t handle;
    static cusparseSpMatDescr_t matrix;
    static cusparseDnVecDescr_t in, out;
    static void *workspace;
    static int last_entries = -1;
    const float one = 1, zero = 0;
#define PRODUCT                                                                                    \
    handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, CUDA_R_32F,            \
        CUSPARSE_SPMV_ALG_DEFAULT
    if (!handle)
        CUSPARSE_CHECK(cusparseCreate(&handle));
    if (entries != last_entries) {
        CUSPARSE_CHECK(cusparseCreateCsr(&matrix, rows, cols, entries, (void *)row_start,
                                         (void *)column, (void *)value, CUSPARSE_INDEX_32I,
                                         CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
        CUSPARSE_CHECK(cusparseCreateDnVec(&in, cols, (void *)x, CUDA_R_32F));
        CUSPARSE_CHECK(cusparseCreateDnVec(&out, rows, y, CUDA_R_32F));
        size_t bytes = 0;
        CUSPARSE_CHECK(cusparseSpMV_bufferSize(PRODUCT, &bytes));
        workspace = device_array(bytes + 1, 1);
#if CUSPARSE_VERSION >= 12300
        if (prepares)
            CUSPARSE_CHECK(cusparseSpMV_preprocess(PRODUCT, workspace));
#endif
        last_entries = entries;
    }
    CUSPARSE_CHECK(cusparseSpMV(PRODUCT, workspace));
}

void spmv_by_cusparse(int rows, int cols, int entries, const int *row_start, const int *column,
                      const float *value, const float *x, float *y) {
    multiply(false, rows, cols, entries, row_start, column, value, x, y);
}

void spmv_by_prepared_cusparse(int rows, int cols, int entries, const int *row_start,
                               const int *column, const float *value, const float *x, float *y) {
    multiply(true, rows, cols, entries, row_start, column, value, x, y);
}
#endif
