/* cuBLAS's routines on symmetric and triangular matrices, and on a matrix and vectors. */
#include "libraries/blas.h"

static Matrix half_of_square(Call *call, const char *name, cublasFillMode_t fill,
                             const void *pointer, int n, int stride) {
    require_valid(call, fill == CUBLAS_FILL_MODE_LOWER || fill == CUBLAS_FILL_MODE_UPPER);
    return (Matrix){name, pointer, n, n, stride, fill == CUBLAS_FILL_MODE_LOWER ? LOWER : UPPER};
}

/* A unit diagonal is not read. */
static Factor triangular(Call *call, Matrix a, cublasOperation_t operation,
                         cublasDiagType_t diagonal) {
    require_valid(call, is_operation(operation) &&
                            (diagonal == CUBLAS_DIAG_UNIT || diagonal == CUBLAS_DIAG_NON_UNIT));
    if (diagonal == CUBLAS_DIAG_UNIT)
        a.part = a.part == LOWER ? BELOW_DIAGONAL : ABOVE_DIAGONAL;
    return (Factor){a, operation == CUBLAS_OP_N ? CblasNoTrans : CblasTrans};
}

static enum CBLAS_UPLO uplo_of(Matrix a) {
    return a.part == LOWER || a.part == BELOW_DIAGONAL ? CblasLower : CblasUpper;
}

static enum CBLAS_DIAG diag_of(Matrix a) {
    return a.part >= BELOW_DIAGONAL ? CblasUnit : CblasNonUnit;
}

static enum CBLAS_SIDE side_of(Call *call, cublasSideMode_t side) {
    require_valid(call, side == CUBLAS_SIDE_LEFT || side == CUBLAS_SIDE_RIGHT);
    return side == CUBLAS_SIDE_LEFT ? CblasLeft : CblasRight;
}

/* gemv, or symv if only half of A is given. */
static CallState times_vector(Call *call, const void *alpha, Factor a, const void *x, int incx,
                              const void *beta, void *y, int incy) {
    int m = (int)a.stored.rows;
    int n = (int)a.stored.columns;
    int lda = (int)a.stored.stride;
    bool is_plain = a.transpose == CblasNoTrans;
    if (m == 0 || n == 0)
        return call->state;
    require_valid(call, incx != 0 && incy != 0 && is_well_shaped(a.stored));
    double scale = read_scalar(call, "alpha", alpha);
    double keep = read_scalar(call, "beta", beta);
    const void *values = reads_scaled(call, a.stored, scale);
    x = reads_scaled(call, strided("x", x, is_plain ? n : m, incx), scale);
    Matrix result = strided("y", y, is_plain ? m : n, incy);
    y = call_writes(call, result, keep != 0);
    if (!is_good(call))
        return call_end(call);
    call_rescales(call, result, y, keep); /* some BLAS would keep a NaN that they scale by 0 */
    if (values && a.stored.part == WHOLE)
        BLAS(call, gemv, CblasColMajor, a.transpose, m, n, scale, values, lda, x, incx, 1, y, incy);
    else if (values)
        BLAS(call, symv, CblasColMajor, uplo_of(a.stored), n, scale, values, lda, x, incx, 1, y,
             incy);
    return call_end(call);
}

static CallState ger(Call *call, const void *alpha, const void *x, int incx, const void *y,
                     int incy, Matrix a) {
    require_valid(call, incx != 0 && incy != 0 && is_well_shaped(a));
    double scale = a.rows > 0 && a.columns > 0 ? read_scalar(call, "alpha", alpha) : 0;
    if (scale == 0)
        return call_end(call);
    x = call_reads(call, strided("x", x, (int)a.rows, incx));
    y = call_reads(call, strided("y", y, (int)a.columns, incy));
    void *result = call_writes(call, a, true);
    if (is_good(call))
        BLAS(call, ger, CblasColMajor, (int)a.rows, (int)a.columns, scale, x, incx, y, incy, result,
             (int)a.stride);
    return call_end(call);
}

static CallState trsv(Call *call, Factor a, void *x, int incx) {
    require_valid(call, incx != 0);
    const void *values = call_reads(call, a.stored);
    x = call_writes(call, strided("x", x, (int)a.stored.rows, incx), true);
    if (is_good(call))
        BLAS(call, trsv, CblasColMajor, uplo_of(a.stored), a.transpose, diag_of(a.stored),
             (int)a.stored.rows, values, (int)a.stored.stride, x, incx);
    return call_end(call);
}

static CallState symm(Call *call, enum CBLAS_SIDE side, const void *alpha, Matrix a, Matrix b,
                      const void *beta, Matrix c) {
    double scale = read_scalar(call, "alpha", alpha);
    double keep = read_scalar(call, "beta", beta);
    const void *other = reads_scaled(call, b, scale);
    const void *symmetric = reads_scaled(call, a, other ? scale : 0);
    void *result = call_writes(call, c, keep != 0);
    if (!call_computes(call, 2.0 * (double)(c.rows * c.columns) * (double)a.rows, 0))
        return call_end(call);
    if (other)
        BLAS(call, symm, CblasColMajor, side, uplo_of(a), (int)c.rows, (int)c.columns, scale,
             symmetric, (int)a.stride, other, (int)b.stride, keep, result, (int)c.stride);
    else
        call_rescales(call, c, result, keep);
    return call_end(call);
}

static CallState syrk(Call *call, const void *alpha, Factor a, int k, const void *beta, Matrix c) {
    double scale = read_scalar(call, "alpha", alpha);
    double keep = read_scalar(call, "beta", beta);
    const void *values = reads_scaled(call, a.stored, scale);
    void *result = call_writes(call, c, keep != 0);
    if (!call_computes(call, (double)(c.rows * c.rows) * k, 0))
        return call_end(call);
    if (values)
        BLAS(call, syrk, CblasColMajor, uplo_of(c), a.transpose, (int)c.rows, k, scale, values,
             (int)a.stored.stride, keep, result, (int)c.stride);
    else
        call_rescales(call, c, result, keep);
    return call_end(call);
}

static CallState trsm(Call *call, enum CBLAS_SIDE side, const void *alpha, Factor a, Matrix b) {
    double scale = read_scalar(call, "alpha", alpha);
    const void *values = reads_scaled(call, a.stored, b.rows > 0 && b.columns > 0 ? scale : 0);
    void *result = call_writes(call, b, scale != 0);
    if (!call_computes(call, (double)(b.rows * b.columns) * (double)a.stored.rows, a.stored.rows))
        return call_end(call);
    if (values)
        BLAS(call, trsm, CblasColMajor, side, uplo_of(a.stored), a.transpose, diag_of(a.stored),
             (int)b.rows, (int)b.columns, scale, values, (int)a.stored.stride, result,
             (int)b.stride);
    else
        call_rescales(call, b, result, 0);
    return call_end(call);
}

static double scaled_element(const Call *call, double scale, const void *values, Factor of,
                             int64_t row, int64_t column) {
    int64_t stride = of.stored.stride;
    int64_t index = of.transpose == CblasNoTrans ? column * stride + row : row * stride + column;
    return values ? scale * element_at(call, values, index) : 0;
}

static bool may_be_in_place(Factor term, Matrix sum) {
    return term.stored.pointer != sum.pointer ||
           (term.transpose == CblasNoTrans && term.stored.stride == sum.stride);
}

/* BLAS has no such routine. */
static CallState geam(Call *call, const void *alpha, Factor a, const void *beta, Factor b,
                      Matrix c) {
    double of_a = read_scalar(call, "alpha", alpha);
    double of_b = read_scalar(call, "beta", beta);
    require_valid(call, may_be_in_place(a, c) && may_be_in_place(b, c));
    call->is_elementwise = true;
    const void *first = reads_scaled(call, a.stored, of_a);
    const void *second = reads_scaled(call, b.stored, of_b);
    void *result = call_writes(call, c, false);
    for (int64_t column = 0; is_good(call) && column < c.columns; column++)
        for (int64_t row = 0; row < c.rows; row++)
            set_element(call, result, column * c.stride + row,
                        scaled_element(call, of_a, first, a, row, column) +
                            scaled_element(call, of_b, second, b, row, column));
    return call_end(call);
}

// NOLINTBEGIN(bugprone-macro-parentheses,readability-non-const-parameter)
#define ROUTINES(prefix, real)                                                                     \
    cublasStatus_t prefix##gemv_v2(cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                                   const real *alpha, const real *A, int lda, const real *x,       \
                                   int incx, const real *beta, real *y, int incy) {                \
        Call call = call_begin(#prefix "gemv", handle, sizeof(real));                              \
        require_valid(&call, is_operation(trans));                                                 \
        Factor a = {whole("A", A, m, n, lda), trans == CUBLAS_OP_N ? CblasNoTrans : CblasTrans};   \
        return blas_status(times_vector(&call, alpha, a, x, incx, beta, y, incy));                 \
    }                                                                                              \
    cublasStatus_t prefix##symv_v2(cublasHandle_t handle, cublasFillMode_t uplo, int n,            \
                                   const real *alpha, const real *A, int lda, const real *x,       \
                                   int incx, const real *beta, real *y, int incy) {                \
        Call call = call_begin(#prefix "symv", handle, sizeof(real));                              \
        Factor a = {half_of_square(&call, "A", uplo, A, n, lda), CblasNoTrans};                    \
        return blas_status(times_vector(&call, alpha, a, x, incx, beta, y, incy));                 \
    }                                                                                              \
    cublasStatus_t prefix##ger_v2(cublasHandle_t handle, int m, int n, const real *alpha,          \
                                  const real *x, int incx, const real *y, int incy, real *A,       \
                                  int lda) {                                                       \
        Call call = call_begin(#prefix "ger", handle, sizeof(real));                               \
        return blas_status(ger(&call, alpha, x, incx, y, incy, whole("A", A, m, n, lda)));         \
    }                                                                                              \
    cublasStatus_t prefix##trsv_v2(cublasHandle_t handle, cublasFillMode_t uplo,                   \
                                   cublasOperation_t trans, cublasDiagType_t diag, int n,          \
                                   const real *A, int lda, real *x, int incx) {                    \
        Call call = call_begin(#prefix "trsv", handle, sizeof(real));                              \
        Matrix a = half_of_square(&call, "A", uplo, A, n, lda);                                    \
        return blas_status(trsv(&call, triangular(&call, a, trans, diag), x, incx));               \
    }                                                                                              \
    cublasStatus_t prefix##symm_v2(cublasHandle_t handle, cublasSideMode_t side,                   \
                                   cublasFillMode_t uplo, int m, int n, const real *alpha,         \
                                   const real *A, int lda, const real *B, int ldb,                 \
                                   const real *beta, real *C, int ldc) {                           \
        Call call = call_begin(#prefix "symm", handle, sizeof(real));                              \
        Matrix a = half_of_square(&call, "A", uplo, A, side == CUBLAS_SIDE_LEFT ? m : n, lda);     \
        return blas_status(symm(&call, side_of(&call, side), alpha, a, whole("B", B, m, n, ldb),   \
                                beta, whole("C", C, m, n, ldc)));                                  \
    }                                                                                              \
    cublasStatus_t prefix##syrk_v2(cublasHandle_t handle, cublasFillMode_t uplo,                   \
                                   cublasOperation_t trans, int n, int k, const real *alpha,       \
                                   const real *A, int lda, const real *beta, real *C, int ldc) {   \
        Call call = call_begin(#prefix "syrk", handle, sizeof(real));                              \
        Matrix c = half_of_square(&call, "C", uplo, C, n, ldc);                                    \
        return blas_status(syrk(&call, alpha, factor("A", trans, A, n, k, lda), k, beta, c));      \
    }                                                                                              \
    cublasStatus_t prefix##trsm_v2(cublasHandle_t handle, cublasSideMode_t side,                   \
                                   cublasFillMode_t uplo, cublasOperation_t trans,                 \
                                   cublasDiagType_t diag, int m, int n, const real *alpha,         \
                                   const real *A, int lda, real *B, int ldb) {                     \
        Call call = call_begin(#prefix "trsm", handle, sizeof(real));                              \
        Matrix a = half_of_square(&call, "A", uplo, A, side == CUBLAS_SIDE_LEFT ? m : n, lda);     \
        return blas_status(trsm(&call, side_of(&call, side), alpha,                                \
                                triangular(&call, a, trans, diag), whole("B", B, m, n, ldb)));     \
    }                                                                                              \
    cublasStatus_t prefix##geam(cublasHandle_t handle, cublasOperation_t transa,                   \
                                cublasOperation_t transb, int m, int n, const real *alpha,         \
                                const real *A, int lda, const real *beta, const real *B, int ldb,  \
                                real *C, int ldc) {                                                \
        Call call = call_begin(__func__, handle, sizeof(real));                                    \
        return blas_status(geam(&call, alpha, factor("A", transa, A, m, n, lda), beta,             \
                                factor("B", transb, B, m, n, ldb), whole("C", C, m, n, ldc)));     \
    }

ROUTINES(cublasS, float)
ROUTINES(cublasD, double)
// NOLINTEND(bugprone-macro-parentheses,readability-non-const-parameter)
