/* cuBLAS's routines on vectors. */
#include "libraries/blas.h"

#include <stdlib.h>

/* A negative step walks the same elements backwards, and no elements is no fault. */
static Matrix strided(const char *name, const void *pointer, int count, int step) {
    return vector_of(name, pointer, count > 0 ? count : 0, step ? abs(step) : 1);
}

static CallState axpy(Call *call, int n, const void *alpha, const void *x, int incx, void *y,
                      int incy) {
    double factor = read_scalar(call, "alpha", alpha);
    x = call_reads(call, strided("x", x, n, incx));
    y = call_writes(call, strided("y", y, n, incy), true);
    if (is_good(call))
        BLAS(call, axpy, n, factor, x, incx, y, incy);
    return call_end(call);
}

static CallState scal(Call *call, int n, const void *alpha, void *x, int incx) {
    double factor = read_scalar(call, "alpha", alpha);
    x = call_writes(call, strided("x", x, n, incx), true);
    if (is_good(call))
        BLAS(call, scal, n, factor, x, incx);
    return call_end(call);
}

static CallState copy(Call *call, int n, const void *x, int incx, void *y, int incy) {
    x = call_reads(call, strided("x", x, n, incx));
    y = call_writes(call, strided("y", y, n, incy), false);
    if (is_good(call))
        BLAS(call, copy, n, x, incx, y, incy);
    return call_end(call);
}

static CallState dot(Call *call, int n, const void *x, int incx, const void *y, int incy,
                     void *result) {
    x = call_reads(call, strided("x", x, n, incx));
    y = call_reads(call, strided("y", y, n, incy));
    if (is_good(call))
        write_scalar(call, result, BLAS(call, dot, n, x, incx, y, incy));
    return call_end(call);
}

static CallState norm(Call *call, bool euclidean, int n, const void *x, int incx, void *result) {
    x = call_reads(call, strided("x", x, n, incx));
    if (is_good(call))
        write_scalar(call, result,
                     euclidean ? BLAS(call, nrm2, n, x, incx) : BLAS(call, asum, n, x, incx));
    return call_end(call);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ROUTINES(prefix, real)                                                                     \
    cublasStatus_t prefix##axpy_v2(cublasHandle_t handle, int n, const real *alpha, const real *x, \
                                   int incx, real *y, int incy) {                                  \
        Call call = call_begin(#prefix "axpy", handle, sizeof(real));                              \
        return blas_status(axpy(&call, n, alpha, x, incx, y, incy));                               \
    }                                                                                              \
    cublasStatus_t prefix##scal_v2(cublasHandle_t handle, int n, const real *alpha, real *x,       \
                                   int incx) {                                                     \
        Call call = call_begin(#prefix "scal", handle, sizeof(real));                              \
        return blas_status(scal(&call, n, alpha, x, incx));                                        \
    }                                                                                              \
    cublasStatus_t prefix##copy_v2(cublasHandle_t handle, int n, const real *x, int incx, real *y, \
                                   int incy) {                                                     \
        Call call = call_begin(#prefix "copy", handle, sizeof(real));                              \
        return blas_status(copy(&call, n, x, incx, y, incy));                                      \
    }                                                                                              \
    cublasStatus_t prefix##dot_v2(cublasHandle_t handle, int n, const real *x, int incx,           \
                                  const real *y, int incy, real *result) {                         \
        Call call = call_begin(#prefix "dot", handle, sizeof(real));                               \
        return blas_status(dot(&call, n, x, incx, y, incy, result));                               \
    }                                                                                              \
    cublasStatus_t prefix##nrm2_v2(cublasHandle_t handle, int n, const real *x, int incx,          \
                                   real *result) {                                                 \
        Call call = call_begin(#prefix "nrm2", handle, sizeof(real));                              \
        return blas_status(norm(&call, true, n, x, incx, result));                                 \
    }                                                                                              \
    cublasStatus_t prefix##asum_v2(cublasHandle_t handle, int n, const real *x, int incx,          \
                                   real *result) {                                                 \
        Call call = call_begin(#prefix "asum", handle, sizeof(real));                              \
        return blas_status(norm(&call, false, n, x, incx, result));                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

ROUTINES(cublasS, float)
ROUTINES(cublasD, double)
