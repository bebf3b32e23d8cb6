/* cuBLAS's general matrix product: single, batched, and on 16-bit numbers. */
#include "libraries/blas.h"

#include "base/alloc.h"
#include "machine/arithmetic.h"

#include <stdlib.h>

static double scalar_of(Call *call, const char *name, const void *pointer, Type type) {
    call->element_bytes = type_bytes(type);
    pointer = scalar_bytes(call, name, pointer);
    uint64_t bits = 0;
    if (is_good(call))
        memcpy(&bits, pointer, type_bytes(type));
    return real_value(bits, type, 0);
}

/* BLAS has no 16-bit numbers, so it is given a copy of those in floats. */
static void *widened(void *values, Matrix matrix, Type type) {
    if (!is_half(type) || !values)
        return values;
    float *copy = must_calloc((size_t)(matrix.stride * matrix.columns), sizeof *copy);
    for (int64_t start = 0; start < matrix.stride * matrix.columns; start += matrix.stride)
        for (int64_t i = start; i < start + matrix.rows; i++)
            copy[i] = (float)real_value(((const uint16_t *)values)[i], type, 0);
    return copy;
}

static void narrow(uint16_t *values, const float *copy, Matrix matrix, Type type) {
    for (int64_t start = 0; start < matrix.stride * matrix.columns; start += matrix.stride)
        for (int64_t i = start; i < start + matrix.rows; i++)
            values[i] = (uint16_t)real_result(copy[i], type, 0);
}

/* The result's array, which holds the addend unless `keep` is 0. */
static void *start_result(Call *call, Product p, double keep) {
    if (!p.addend.name || (p.addend.pointer == p.c.pointer && p.addend.stride == p.c.stride))
        return call_writes(call, p.c, keep != 0);
    const char *addend = reads_scaled(call, p.addend, keep);
    char *result = call_writes(call, p.c, false);
    int64_t bytes = (int64_t)call->element_bytes;
    for (int64_t column = 0; addend && is_good(call) && column < p.c.columns; column++)
        memmove(result + column * p.c.stride * bytes, addend + column * p.addend.stride * bytes,
                (size_t)(p.c.rows * bytes));
    return result;
}

static bool is_well_formed(Product p) {
    return is_well_shaped(p.a.stored) && is_well_shaped(p.b.stored) && is_well_shaped(p.c);
}

CallState multiply(Call *call, Product p) {
    require_valid(call, is_well_formed(p));
    if (p.c.rows == 0 || p.c.columns == 0)
        return call->state;
    double scale = scalar_of(call, "alpha", p.alpha, p.scalars);
    double keep = scalar_of(call, "beta", p.beta, p.scalars);
    call->element_bytes = type_bytes(p.input);
    void *left = reads_scaled(call, p.a.stored, scale);
    void *right = reads_scaled(call, p.b.stored, scale);
    call->element_bytes = type_bytes(p.output);
    void *result = start_result(call, p, keep);
    Call of_inputs = {.state = call->state, .element_bytes = type_bytes(p.input)};
    if (!call_computes(&of_inputs, 2.0 * (double)(p.c.rows * p.c.columns) * (double)columns_of(p.a),
                       0))
        return call_end(call);
    left = widened(left, p.a.stored, p.input);
    right = widened(right, p.b.stored, p.input);
    void *sums = widened(result, p.c, p.output);
    const Call wide = {.element_bytes = is_double(call) ? sizeof(double) : sizeof(float)};
    if (left && right)
        BLAS(call, gemm, CblasColMajor, p.a.transpose, p.b.transpose, (int)p.c.rows,
             (int)p.c.columns, (int)columns_of(p.a), scale, left, (int)p.a.stored.stride, right,
             (int)p.b.stored.stride, keep, sums, (int)p.c.stride);
    else
        call_rescales(&wide, p.c, sums, keep);
    if (is_half(p.input)) {
        free(left);
        free(right);
    }
    if (is_half(p.output)) {
        narrow(result, sums, p.c, p.output);
        free(sums);
    }
    return call_end(call);
}

const void *moved(const void *pointer, long long elements, Type type) {
    return as_pointer((uintptr_t)pointer + (uint64_t)elements * type_bytes(type));
}

/* A batch's products run at the same time. Only neighbours are compared. */
static void follow_in_batch(const Call *call, Matrix *result, const void *pointer) {
    Input previous = {*result, call->element_bytes};
    previous.matrix.name = "another C of the batch";
    result->pointer = pointer;
    call_keeps_apart(call, *result, previous);
}

static cublasStatus_t multiply_strided(const char *function, cublasHandle_t handle, Product p,
                                       const long long strides[3], int count) {
    Call call = call_begin(function, handle, type_bytes(p.output));
    require_valid(&call, count >= 0 && is_well_formed(p));
    for (int i = 0; i < count && multiply(&call, p) == CALL_GOOD && i + 1 < count; i++) {
        p.a.stored.pointer = moved(p.a.stored.pointer, strides[0], p.input);
        p.b.stored.pointer = moved(p.b.stored.pointer, strides[1], p.input);
        follow_in_batch(&call, &p.c, moved(p.c.pointer, strides[2], p.output));
    }
    return blas_status(call.state);
}

static cublasStatus_t multiply_once(const char *function, cublasHandle_t handle, Product p) {
    Call call = call_begin(function, handle, type_bytes(p.output));
    return blas_status(multiply(&call, p));
}

static cublasStatus_t multiply_listed(const char *function, cublasHandle_t handle, Product p,
                                      int count) {
    Call call = call_begin(function, handle, type_bytes(p.output));
    require_valid(&call, is_well_formed(p));
    const void *const *a = call_batch(&call, p.a.stored.pointer, count);
    const void *const *b = call_batch(&call, p.b.stored.pointer, count);
    const void *const *c = call_batch(&call, p.c.pointer, count);
    for (int i = 0; i < count && is_good(&call); i++) {
        p.a.stored.pointer = a[i];
        p.b.stored.pointer = b[i];
        if (i > 0)
            follow_in_batch(&call, &p.c, c[i]);
        p.c.pointer = c[i];
        multiply(&call, p);
    }
    return blas_status(call.state);
}

/* All of these routines give their parameters the same names. */
#define PRODUCT(input, output, scalars)                                                            \
    ((Product){input,                                                                              \
               output,                                                                             \
               scalars,                                                                            \
               alpha,                                                                              \
               beta,                                                                               \
               factor("A", transa, A, m, k, lda),                                                  \
               factor("B", transb, B, k, n, ldb),                                                  \
               whole("C", C, m, n, ldc),                                                           \
               {0}})

// NOLINTBEGIN(bugprone-macro-parentheses,readability-non-const-parameter)
#define ROUTINES(prefix, real, type)                                                               \
    cublasStatus_t prefix##gemm_v2(cublasHandle_t handle, cublasOperation_t transa,                \
                                   cublasOperation_t transb, int m, int n, int k,                  \
                                   const real *alpha, const real *A, int lda, const real *B,       \
                                   int ldb, const real *beta, real *C, int ldc) {                  \
        return multiply_once(#prefix "gemm", handle, PRODUCT(type, type, type));                   \
    }                                                                                              \
    cublasStatus_t prefix##gemmStridedBatched(                                                     \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        int k, const real *alpha, const real *A, int lda, long long strideA, const real *B,        \
        int ldb, long long strideB, const real *beta, real *C, int ldc, long long strideC,         \
        int batchCount) {                                                                          \
        return multiply_strided(__func__, handle, PRODUCT(type, type, type),                       \
                                (long long[]){strideA, strideB, strideC}, batchCount);             \
    }                                                                                              \
    cublasStatus_t prefix##gemmBatched(                                                            \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        int k, const real *alpha, const real *const A[], int lda, const real *const B[], int ldb,  \
        const real *beta, real *const C[], int ldc, int batchCount) {                              \
        return multiply_listed(__func__, handle, PRODUCT(type, type, type), batchCount);           \
    }

ROUTINES(cublasS, float, TYPE_F32)
ROUTINES(cublasD, double, TYPE_F64)
// NOLINTEND(bugprone-macro-parentheses,readability-non-const-parameter)

/* The header declares this one only for C++. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const void *alpha,
                           const void *A, int lda, const void *B, int ldb, const void *beta,
                           void *C, int ldc) {
    return multiply_once(__func__, handle, PRODUCT(TYPE_F16, TYPE_F16, TYPE_F16));
}

Type element_type(cudaDataType type) {
    switch (type) {
    case CUDA_R_16F: return TYPE_F16;
    case CUDA_R_16BF: return TYPE_BF16;
    case CUDA_R_32F: return TYPE_F32;
    case CUDA_R_64F: return TYPE_F64;
    default:
        finding_unsupported(
            calling_place(),
            "the simulator's cuBLAS has no integers, complex numbers or 8-bit floats");
    }
}

/* Every compute type allows sums in float or better, so it decides only the scalars' type. */
static Type scalar_type(cublasComputeType_t type) {
    enum { EMULATED_FLOATS = 78, EMULATED_DOUBLES = 79 }; /* not in CUDA 12.4 */
    switch ((int)type) {
    case CUDA_R_16F: /* programs in C may still give a data type, as before CUDA 11 */
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return TYPE_F16;
    case CUDA_R_32F:
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
    case EMULATED_FLOATS: return TYPE_F32;
    case CUDA_R_64F:
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case EMULATED_DOUBLES: return TYPE_F64;
    default: return TYPE_NONE;
    }
}

bool types_agree(Product p, Type of_b, cublasComputeType_t compute) {
    if (p.input != of_b || p.scalars != scalar_type(compute))
        return false;
    if (p.scalars != TYPE_F32)
        return p.input == p.scalars && p.output == p.scalars;
    return p.input != TYPE_F64 && (p.output == p.input || p.output == TYPE_F32);
}

/* Which it is bears only on speed. */
static bool is_algorithm(int algorithm) {
    enum { AUTOTUNE = 999 }; /* not in CUDA 12 */
    return (algorithm >= CUBLAS_GEMM_DEFAULT && algorithm <= CUBLAS_GEMM_ALGO23) ||
           (algorithm >= CUBLAS_GEMM_DEFAULT_TENSOR_OP &&
            algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP) ||
           algorithm == AUTOTUNE;
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void *alpha,
                            const void *A, cudaDataType Atype, int lda, const void *B,
                            cudaDataType Btype, int ldb, const void *beta, void *C,
                            cudaDataType Ctype, int ldc, cublasComputeType_t computeType,
                            cublasGemmAlgo_t algo) {
    if (!is_algorithm(algo))
        return CUBLAS_STATUS_INVALID_VALUE;
    Product product = PRODUCT(element_type(Atype), element_type(Ctype), scalar_type(computeType));
    if (!types_agree(product, element_type(Btype), computeType))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return multiply_once(__func__, handle, product);
}

cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void *alpha, const void *A, cudaDataType Atype,
                                          int lda, long long strideA, const void *B,
                                          cudaDataType Btype, int ldb, long long strideB,
                                          const void *beta, void *C, cudaDataType Ctype, int ldc,
                                          long long strideC, int batchCount,
                                          cublasComputeType_t computeType, cublasGemmAlgo_t algo) {
    if (!is_algorithm(algo))
        return CUBLAS_STATUS_INVALID_VALUE;
    Product product = PRODUCT(element_type(Atype), element_type(Ctype), scalar_type(computeType));
    if (!types_agree(product, element_type(Btype), computeType))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    return multiply_strided(__func__, handle, product, (long long[]){strideA, strideB, strideC},
                            batchCount);
}
