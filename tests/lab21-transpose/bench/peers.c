#include "peers.h"

#include "cuda_check.h"
#include "library_check.h"

/* cuBLAS is column-major, so to it `in` is cols x rows and `out` is rows x cols. */
void transpose_by_cublas(const float *in, float *out, int rows, int cols) {
    static cublasHandle_t blas;
    if (!blas)
        CUBLAS_CHECK(cublasCreate(&blas));
    const float one = 1, zero = 0;
    CUBLAS_CHECK(cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, in, cols, &zero, out,
                             rows, out, rows));
}

/* A copy moves the same bytes in the best order. */
void copy_matrix(const float *in, float *out, int rows, int cols) {
    CUDA_CHECK(cudaMemcpyAsync(out, in, sizeof(float) * rows * cols, cudaMemcpyDeviceToDevice, 0));
}
