#include "peers.h"

#include "library_check.h"

void dot_by_cublas(const double *v, const double *w, size_t n, double *result) {
    static cublasHandle_t blas;
    if (!blas) {
        CUBLAS_CHECK(cublasCreate(&blas));
        CUBLAS_CHECK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
    }
    CUBLAS_CHECK(cublasDdot(blas, (int)n, v, 1, w, 1, result));
}
