/* In double, on a stream of its own, from pinned memory, with padded rows. */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"

int spd_inverse_potri(const float *a, float *inverse, int n) {
    const cublasFillMode_t upper = CUBLAS_FILL_MODE_UPPER;
    size_t size = n, row_bytes = size * sizeof(double), pitch;
    double *staged, *matrix, *work;
    int *d_info, info, potrf_count, potri_count;
    cudaStream_t stream;
    cusolverDnHandle_t solver;
    CUDA_CHECK(cudaStreamCreate(&stream));
    CUSOLVER_CHECK(cusolverDnCreate(&solver));
    CUSOLVER_CHECK(cusolverDnSetStream(solver, stream));
    CUDA_CHECK(cudaMallocHost((void **)&staged, size * row_bytes));
    CUDA_CHECK(cudaMallocPitch((void **)&matrix, &pitch, row_bytes, size));
    CUDA_CHECK(cudaMalloc((void **)&d_info, sizeof info));
    int lead = (int)(pitch / sizeof(double));

    for (size_t i = 0; i < size * size; i++)
        staged[i] = a[i];
    CUDA_CHECK(cudaMemcpy2DAsync(matrix, pitch, staged, row_bytes, row_bytes, size,
                                 cudaMemcpyHostToDevice, stream));
    CUSOLVER_CHECK(cusolverDnDpotrf_bufferSize(solver, upper, n, matrix, lead, &potrf_count));
    CUSOLVER_CHECK(cusolverDnDpotri_bufferSize(solver, upper, n, matrix, lead, &potri_count));
    CUDA_CHECK(cudaMalloc((void **)&work, (potrf_count + potri_count) * sizeof(double)));
    CUSOLVER_CHECK(cusolverDnDpotrf(solver, upper, n, matrix, lead, work, potrf_count, d_info));
    CUDA_CHECK(cudaMemcpyAsync(&info, d_info, sizeof info, cudaMemcpyDeviceToHost, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));
    if (info == 0) {
        CUSOLVER_CHECK(cusolverDnDpotri(solver, upper, n, matrix, lead, work, potri_count, d_info));
        CUDA_CHECK(cudaMemcpy2DAsync(staged, row_bytes, matrix, pitch, row_bytes, size,
                                     cudaMemcpyDeviceToHost, stream));
        CUDA_CHECK(cudaStreamSynchronize(stream));
        for (size_t row = 0; row < size; row++)
            for (size_t col = 0; col <= row; col++)
                inverse[row * size + col] = inverse[col * size + row] =
                    (float)staged[row * size + col];
    }
    CUDA_CHECK(cudaFree(work));
    CUDA_CHECK(cudaFree(d_info));
    CUDA_CHECK(cudaFree(matrix));
    CUDA_CHECK(cudaFreeHost(staged));
    CUSOLVER_CHECK(cusolverDnDestroy(solver));
    CUDA_CHECK(cudaStreamDestroy(stream));
    return info;
}
