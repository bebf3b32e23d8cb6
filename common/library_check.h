/** @file
 * Error checks for cuSOLVER and cuBLAS, used like CUDA_CHECK(). They are kept out of cuda_check.h
 * so that a lab that uses neither library builds without them.
 */
#ifndef LIBRARY_CHECK_H
#define LIBRARY_CHECK_H

#include <cublas_v2.h>
#include <cusolverDn.h>
#include <stdio.h>
#include <stdlib.h>

/** Makes `call`; if it fails, prints the place, the call and the error, and exits with status 1.
 * Success means that the call ran. What it found out about the matrix is in its `devInfo`. */
#define CUSOLVER_CHECK(call) cusolver_check_status((call), #call, __FILE__, __LINE__)

/** The same for cuBLAS. */
#define CUBLAS_CHECK(call) cublas_check_status((call), #call, __FILE__, __LINE__)

/* cuSOLVER has no counterpart of cudaGetErrorName(). */
static inline const char *cusolver_status_name(cusolverStatus_t status) {
    switch (status) {
    case CUSOLVER_STATUS_NOT_INITIALIZED: return "CUSOLVER_STATUS_NOT_INITIALIZED";
    case CUSOLVER_STATUS_ALLOC_FAILED: return "CUSOLVER_STATUS_ALLOC_FAILED";
    case CUSOLVER_STATUS_INVALID_VALUE: return "CUSOLVER_STATUS_INVALID_VALUE";
    case CUSOLVER_STATUS_ARCH_MISMATCH: return "CUSOLVER_STATUS_ARCH_MISMATCH";
    case CUSOLVER_STATUS_EXECUTION_FAILED: return "CUSOLVER_STATUS_EXECUTION_FAILED";
    case CUSOLVER_STATUS_INTERNAL_ERROR: return "CUSOLVER_STATUS_INTERNAL_ERROR";
    case CUSOLVER_STATUS_NOT_SUPPORTED: return "CUSOLVER_STATUS_NOT_SUPPORTED";
    default: return "see cusolverStatus_t in cusolver_common.h";
    }
}

static inline void library_check_fail(const char *name, int status, const char *call,
                                      const char *file, int line) {
    fflush(stdout);
    fprintf(stderr, "%s:%d: error: %s failed: %s (status %d)\n", file, line, call, name, status);
    exit(1);
}

static inline void cusolver_check_status(cusolverStatus_t status, const char *call,
                                         const char *file, int line) {
    if (status != CUSOLVER_STATUS_SUCCESS)
        library_check_fail(cusolver_status_name(status), (int)status, call, file, line);
}

static inline void cublas_check_status(cublasStatus_t status, const char *call, const char *file,
                                       int line) {
    if (status != CUBLAS_STATUS_SUCCESS)
        library_check_fail(cublasGetStatusName(status), (int)status, call, file, line);
}

#endif
