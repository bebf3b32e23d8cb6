/* The inverse of a symmetric positive-definite matrix: factor A = L·Lᵀ, then form L⁻ᵀ·L⁻¹ in place.
 *
 * Against solve.c this needs one matrix on the device, not two, and n³ flops in all, not 7n³/3.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"

/* cuSOLVER stores by columns, so its lower triangle is the upper one of a C array. */
static void mirror_upper_triangle(float *matrix, size_t n) {
    for (size_t row = 1; row < n; row++)
        for (size_t col = 0; col < row; col++)
            matrix[row * n + col] = matrix[col * n + row];
}

int spd_inverse_potri(const float *a, float *inverse, int n) {
    const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
    size_t bytes = (size_t)n * n * sizeof(float);
    cusolverDnHandle_t solver;
    CUSOLVER_CHECK(cusolverDnCreate(&solver));

    float *d_a, *d_work;
    int *d_info;
    CUDA_CHECK(cudaMalloc((void **)&d_a, bytes));
    CUDA_CHECK(cudaMalloc((void **)&d_info, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice));

    /* One workspace serves both steps if it suits the greedier. Sizes are in floats, not bytes. */
    int potrf_count, potri_count;
    CUSOLVER_CHECK(cusolverDnSpotrf_bufferSize(solver, lower, n, d_a, n, &potrf_count));
    CUSOLVER_CHECK(cusolverDnSpotri_bufferSize(solver, lower, n, d_a, n, &potri_count));
    int work_count = potrf_count > potri_count ? potrf_count : potri_count;
    CUDA_CHECK(cudaMalloc((void **)&d_work, work_count * sizeof(float)));

    int info;
    CUSOLVER_CHECK(cusolverDnSpotrf(solver, lower, n, d_a, n, d_work, work_count, d_info));
    CUDA_CHECK(cudaMemcpy(&info, d_info, sizeof(int), cudaMemcpyDeviceToHost));

    if (info == 0) {
        CUSOLVER_CHECK(cusolverDnSpotri(solver, lower, n, d_a, n, d_work, work_count, d_info));
        CUDA_CHECK(cudaMemcpy(&info, d_info, sizeof(int), cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaMemcpy(inverse, d_a, bytes, cudaMemcpyDeviceToHost));
        mirror_upper_triangle(inverse, n);
    }

    CUDA_CHECK(cudaFree(d_work));
    CUDA_CHECK(cudaFree(d_info));
    CUDA_CHECK(cudaFree(d_a));
    CUSOLVER_CHECK(cusolverDnDestroy(solver));
    return info;
}
