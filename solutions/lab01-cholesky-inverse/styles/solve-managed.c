/* Managed memory, which the host fills and reads in place. */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"

#include <string.h>

static void *managed(size_t bytes) {
    void *memory;
    CUDA_CHECK(cudaMallocManaged(&memory, bytes, cudaMemAttachGlobal));
    return memory;
}

int spd_inverse_solve(const float *a, float *inverse, int n) {
    const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
    size_t count = (size_t)n * n;
    float *factor = memcpy(managed(count * sizeof *a), a, count * sizeof *a);
    float *x = managed(count * sizeof *x);
    for (size_t i = 0; i < count; i++)
        x[i] = i % (n + 1) == 0 ? 1.0f : 0.0f;
    int *info = managed(sizeof *info);

    cusolverDnHandle_t solver;
    int work_count;
    CUSOLVER_CHECK(cusolverDnCreate(&solver));
    CUSOLVER_CHECK(cusolverDnSpotrf_bufferSize(solver, lower, n, factor, n, &work_count));
    float *work = managed(work_count * sizeof *work);
    CUSOLVER_CHECK(cusolverDnSpotrf(solver, lower, n, factor, n, work, work_count, info));
    CUDA_CHECK(cudaDeviceSynchronize());
    int minor = *info;
    if (minor == 0) {
        CUSOLVER_CHECK(cusolverDnSpotrs(solver, lower, n, n, factor, n, x, n, info));
        CUDA_CHECK(cudaDeviceSynchronize());
        memcpy(inverse, x, count * sizeof *x);
    }
    CUSOLVER_CHECK(cusolverDnDestroy(solver));
    void *all[] = {factor, x, info, work};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        CUDA_CHECK(cudaFree(all[i]));
    return minor;
}
