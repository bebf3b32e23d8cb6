/* The inverse of a symmetric positive-definite matrix: factor A = L·Lᵀ, then solve A·X = I.
 *
 * cuSOLVER stores matrices by columns and C by rows. A, I and X are all symmetric, so here the two
 * orders agree and nothing needs transposing.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"

static void fill_identity(float *matrix, size_t n) {
    for (size_t row = 0; row < n; row++)
        for (size_t col = 0; col < n; col++)
            matrix[row * n + col] = row == col ? 1.0f : 0.0f;
}

int spd_inverse_solve(const float *a, float *inverse, int n) {
    const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
    size_t bytes = (size_t)n * n * sizeof(float);
    cusolverDnHandle_t solver;
    CUSOLVER_CHECK(cusolverDnCreate(&solver));

    float *d_a, *d_x, *d_work;
    int *d_info;
    CUDA_CHECK(cudaMalloc((void **)&d_a, bytes));
    CUDA_CHECK(cudaMalloc((void **)&d_x, bytes));
    CUDA_CHECK(cudaMalloc((void **)&d_info, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice));

    int work_count; /* in floats, not bytes */
    CUSOLVER_CHECK(cusolverDnSpotrf_bufferSize(solver, lower, n, d_a, n, &work_count));
    CUDA_CHECK(cudaMalloc((void **)&d_work, work_count * sizeof(float)));

    /* The call succeeds on any matrix. Only info tells whether it was positive definite. */
    int info;
    CUSOLVER_CHECK(cusolverDnSpotrf(solver, lower, n, d_a, n, d_work, work_count, d_info));
    CUDA_CHECK(cudaMemcpy(&info, d_info, sizeof(int), cudaMemcpyDeviceToHost));

    if (info == 0) {
        fill_identity(inverse, n); /* potrs overwrites the right-hand side I with X */
        CUDA_CHECK(cudaMemcpy(d_x, inverse, bytes, cudaMemcpyHostToDevice));
        CUSOLVER_CHECK(cusolverDnSpotrs(solver, lower, n, n, d_a, n, d_x, n, d_info));
        CUDA_CHECK(cudaMemcpy(&info, d_info, sizeof(int), cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaMemcpy(inverse, d_x, bytes, cudaMemcpyDeviceToHost));
    }

    CUDA_CHECK(cudaFree(d_work));
    CUDA_CHECK(cudaFree(d_info));
    CUDA_CHECK(cudaFree(d_x));
    CUDA_CHECK(cudaFree(d_a));
    CUSOLVER_CHECK(cusolverDnDestroy(solver));
    return info;
}
