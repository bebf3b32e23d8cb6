#include "peers.h"

#include "library_check.h"

/* Read by columns, each matrix is its transpose, and Cᵀ = Bᵀ·Aᵀ. */
void multiply_by_cublas(const float *a, const float *b, float *c, int n, int m, int p) {
    static cublasHandle_t blas;
    const float one = 1, zero = 0;
    if (!blas)
        CUBLAS_CHECK(cublasCreate(&blas));
    CUBLAS_CHECK(
        cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, p, n, m, &one, b, p, a, m, &zero, c, p));
}
