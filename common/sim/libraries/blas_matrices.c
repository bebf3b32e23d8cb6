/* cuBLAS's routines on matrices. */
#include "libraries/blas.h"

/* An operand as it is stored, with the operation that the routine applies to it. */
typedef struct {
    Matrix stored;
    enum CBLAS_TRANSPOSE transpose;
} Factor;

/* `rows` and `columns` are those after the operation. */
static Factor factor(const char *name, cublasOperation_t operation, const void *pointer, int rows,
                     int columns, int stride) {
    if (operation == CUBLAS_OP_N)
        return (Factor){{name, pointer, rows, columns, stride, WHOLE}, CblasNoTrans};
    if (operation != CUBLAS_OP_T && operation != CUBLAS_OP_C)
        rows = -1; /* so that the call is refused */
    return (Factor){{name, pointer, columns, rows, stride, WHOLE}, CblasTrans};
}

static Matrix whole(const char *name, const void *pointer, int rows, int columns, int stride) {
    return (Matrix){name, pointer, rows, columns, stride, WHOLE};
}

static Part part_of(cublasFillMode_t fill) {
    return fill == CUBLAS_FILL_MODE_LOWER ? LOWER : UPPER;
}

static enum CBLAS_UPLO uplo_of(Part part) {
    return part == LOWER ? CblasLower : CblasUpper;
}

static CallState gemm(Call *call, const void *alpha, Factor a, Factor b, const void *beta,
                      Matrix c) {
    int inner = (int)(a.transpose == CblasNoTrans ? a.stored.columns : a.stored.rows);
    double scale = read_scalar(call, "alpha", alpha);
    double keep = read_scalar(call, "beta", beta);
    const void *left = call_reads(call, a.stored);
    const void *right = call_reads(call, b.stored);
    void *result = call_writes(call, c, keep != 0);
    if (is_good(call))
        BLAS(call, gemm, CblasColMajor, a.transpose, b.transpose, (int)c.rows, (int)c.columns,
             inner, scale, left, (int)a.stored.stride, right, (int)b.stored.stride, keep, result,
             (int)c.stride);
    return call_end(call);
}

static CallState syrk(Call *call, const void *alpha, Factor a, int k, const void *beta, Matrix c) {
    double scale = read_scalar(call, "alpha", alpha);
    double keep = read_scalar(call, "beta", beta);
    const void *values = call_reads(call, a.stored);
    void *result = call_writes(call, c, keep != 0);
    if (is_good(call))
        BLAS(call, syrk, CblasColMajor, uplo_of(c.part), a.transpose, (int)c.rows, k, scale, values,
             (int)a.stored.stride, keep, result, (int)c.stride);
    return call_end(call);
}

static CallState trsm(Call *call, bool on_left, bool unit, const void *alpha, Factor a, Matrix b) {
    double scale = read_scalar(call, "alpha", alpha);
    const void *values = call_reads(call, a.stored);
    void *result = call_writes(call, b, true);
    if (is_good(call))
        BLAS(call, trsm, CblasColMajor, on_left ? CblasLeft : CblasRight, uplo_of(a.stored.part),
             a.transpose, unit ? CblasUnit : CblasNonUnit, (int)b.rows, (int)b.columns, scale,
             values, (int)a.stored.stride, result, (int)b.stride);
    return call_end(call);
}

static double scaled_element(const Call *call, double scale, const void *values, Factor of,
                             int64_t row, int64_t column) {
    int64_t stride = of.stored.stride;
    int64_t index = of.transpose == CblasNoTrans ? column * stride + row : row * stride + column;
    return scale == 0 ? 0 : scale * element_at(call, values, index);
}

/* BLAS has no such routine. */
static CallState geam(Call *call, const void *alpha, Factor a, const void *beta, Factor b,
                      Matrix c) {
    double of_a = read_scalar(call, "alpha", alpha);
    double of_b = read_scalar(call, "beta", beta);
    const void *first = of_a != 0 ? call_reads(call, a.stored) : NULL;
    const void *second = of_b != 0 ? call_reads(call, b.stored) : NULL;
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
    cublasStatus_t prefix##gemmStridedBatched(                                                     \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        int k, const real *alpha, const real *A, int lda, long long strideA, const real *B,        \
        int ldb, long long strideB, const real *beta, real *C, int ldc, long long strideC,         \
        int batchCount) {                                                                          \
        Call call = call_begin(#prefix "gemm", handle, sizeof(real));                              \
        for (int i = 0; i < batchCount && is_good(&call); i++)                                     \
            gemm(&call, alpha, factor("A", transa, A + i * strideA, m, k, lda),                    \
                 factor("B", transb, B + i * strideB, k, n, ldb), beta,                            \
                 whole("C", C + i * strideC, m, n, ldc));                                          \
        return blas_status(call.state);                                                            \
    }                                                                                              \
    cublasStatus_t prefix##gemm_v2(cublasHandle_t handle, cublasOperation_t transa,                \
                                   cublasOperation_t transb, int m, int n, int k,                  \
                                   const real *alpha, const real *A, int lda, const real *B,       \
                                   int ldb, const real *beta, real *C, int ldc) {                  \
        return prefix##gemmStridedBatched(handle, transa, transb, m, n, k, alpha, A, lda, 0, B,    \
                                          ldb, 0, beta, C, ldc, 0, 1);                             \
    }                                                                                              \
    /* Strided vectors are rows, so this is the product of the row x with A transposed. */         \
    cublasStatus_t prefix##gemv_v2(cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                                   const real *alpha, const real *A, int lda, const real *x,       \
                                   int incx, const real *beta, real *y, int incy) {                \
        Call call = call_begin(#prefix "gemv", handle, sizeof(real));                              \
        bool plain = trans == CUBLAS_OP_N;                                                         \
        Factor row = {vector_of("x", x, plain ? n : m, incx), CblasNoTrans};                       \
        Factor a = {whole("A", A, m, n, lda), plain ? CblasTrans : CblasNoTrans};                  \
        return blas_status(                                                                        \
            gemm(&call, alpha, row, a, beta, vector_of("y", y, plain ? m : n, incy)));             \
    }                                                                                              \
    cublasStatus_t prefix##syrk_v2(cublasHandle_t handle, cublasFillMode_t uplo,                   \
                                   cublasOperation_t trans, int n, int k, const real *alpha,       \
                                   const real *A, int lda, const real *beta, real *C, int ldc) {   \
        Call call = call_begin(#prefix "syrk", handle, sizeof(real));                              \
        Matrix c = {"C", C, n, n, ldc, part_of(uplo)};                                             \
        return blas_status(syrk(&call, alpha, factor("A", trans, A, n, k, lda), k, beta, c));      \
    }                                                                                              \
    cublasStatus_t prefix##trsm_v2(cublasHandle_t handle, cublasSideMode_t side,                   \
                                   cublasFillMode_t uplo, cublasOperation_t trans,                 \
                                   cublasDiagType_t diag, int m, int n, const real *alpha,         \
                                   const real *A, int lda, real *B, int ldb) {                     \
        Call call = call_begin(#prefix "trsm", handle, sizeof(real));                              \
        bool on_left = side == CUBLAS_SIDE_LEFT;                                                   \
        Factor a = factor("A", trans, A, on_left ? m : n, on_left ? m : n, lda);                   \
        a.stored.part = part_of(uplo);                                                             \
        return blas_status(                                                                        \
            trsm(&call, on_left, diag == CUBLAS_DIAG_UNIT, alpha, a, whole("B", B, m, n, ldb)));   \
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

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void *alpha,
                            const void *A, cudaDataType Atype, int lda, const void *B,
                            cudaDataType Btype, int ldb, const void *beta, void *C,
                            cudaDataType Ctype, int ldc, cublasComputeType_t computeType,
                            cublasGemmAlgo_t algo) {
    (void)computeType; /* each allows the full precision of the data */
    (void)algo;
    if (Atype != Btype || Atype != Ctype || (Atype != CUDA_R_32F && Atype != CUDA_R_64F))
        finding_unsupported(calling_place(),
                            "the simulator's cublasGemmEx has only float and double");
    Call call = call_begin(__func__, handle, Atype == CUDA_R_32F ? sizeof(float) : sizeof(double));
    return blas_status(gemm(&call, alpha, factor("A", transa, A, m, k, lda),
                            factor("B", transb, B, k, n, ldb), beta, whole("C", C, m, n, ldc)));
}
