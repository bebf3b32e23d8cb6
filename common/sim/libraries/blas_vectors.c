/* cuBLAS's routines on vectors. */
#include "libraries/blas.h"

#include <math.h>

static void *written_vector(Call *call, const char *name, void *pointer, int n, int step,
                            bool reads_first) {
    if (is_good(call) && step == 0 && n > 1)
        finding_unsupported(calling_place(), "the simulator's %s cannot write %s with a step of 0",
                            call->function, name);
    call->is_elementwise = true;
    return call_writes(call, strided(name, pointer, n, step), reads_first);
}

static CallState axpy(Call *call, int n, const void *alpha, const void *x, int incx, void *y,
                      int incy) {
    double scale = n > 0 ? read_scalar(call, "alpha", alpha) : 0;
    if (scale == 0)
        return call_end(call);
    x = call_reads(call, strided("x", x, n, incx));
    y = written_vector(call, "y", y, n, incy, true);
    if (is_good(call))
        BLAS(call, axpy, n, scale, x, incx, y, incy);
    return call_end(call);
}

/* The routines on one vector do nothing unless its step is positive. */
static CallState scal(Call *call, int n, const void *alpha, void *x, int incx) {
    if (n <= 0 || incx <= 0)
        return call->state;
    double scale = read_scalar(call, "alpha", alpha);
    x = written_vector(call, "x", x, n, incx, true);
    if (is_good(call))
        BLAS(call, scal, n, scale, x, incx);
    return call_end(call);
}

static CallState copy(Call *call, int n, const void *x, int incx, void *y, int incy) {
    x = call_reads(call, strided("x", x, n, incx));
    y = written_vector(call, "y", y, n, incy, false);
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
    n = incx > 0 ? n : 0;
    x = call_reads(call, strided("x", x, n, incx));
    if (is_good(call))
        write_scalar(call, result,
                     euclidean ? BLAS(call, nrm2, n, x, incx) : BLAS(call, asum, n, x, incx));
    return call_end(call);
}

static CallState swap(Call *call, int n, void *x, int incx, void *y, int incy) {
    x = written_vector(call, "x", x, n, incx, true);
    y = written_vector(call, "y", y, n, incy, true);
    if (is_good(call))
        BLAS(call, swap, n, x, incx, y, incy);
    return call_end(call);
}

/* The place, from 1, of the first element of the largest or the least magnitude; 0 for none. */
static CallState extreme(Call *call, bool largest, int n, const void *x, int incx, int *result) {
    n = incx > 0 ? n : 0;
    x = call_reads(call, strided("x", x, n, incx));
    result = result_bytes(call, result, sizeof *result);
    int64_t best = 0;
    for (int64_t i = 1; is_good(call) && i < n; i++) {
        double gain = fabs(element_at(call, x, i * incx)) - fabs(element_at(call, x, best * incx));
        bool replaces_nan =
            isnan(element_at(call, x, best * incx)) && !isnan(element_at(call, x, i * incx));
        best = replaces_nan || (largest ? gain > 0 : gain < 0) ? i : best;
    }
    if (is_good(call))
        *result = n > 0 ? (int)best + 1 : 0;
    return call_end(call);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ROUTINES(prefix, index_prefix, real)                                                       \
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
    }                                                                                              \
    cublasStatus_t prefix##swap_v2(cublasHandle_t handle, int n, real *x, int incx, real *y,       \
                                   int incy) {                                                     \
        Call call = call_begin(#prefix "swap", handle, sizeof(real));                              \
        return blas_status(swap(&call, n, x, incx, y, incy));                                      \
    }                                                                                              \
    cublasStatus_t index_prefix##amax_v2(cublasHandle_t handle, int n, const real *x, int incx,    \
                                         int *result) {                                            \
        Call call = call_begin(#index_prefix "amax", handle, sizeof(real));                        \
        return blas_status(extreme(&call, true, n, x, incx, result));                              \
    }                                                                                              \
    cublasStatus_t index_prefix##amin_v2(cublasHandle_t handle, int n, const real *x, int incx,    \
                                         int *result) {                                            \
        Call call = call_begin(#index_prefix "amin", handle, sizeof(real));                        \
        return blas_status(extreme(&call, false, n, x, incx, result));                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

ROUTINES(cublasS, cublasIs, float)
ROUTINES(cublasD, cublasId, double)
