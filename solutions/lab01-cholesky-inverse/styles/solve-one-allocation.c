/* Nothing of the workbook's: its own checks, the upper triangle, and one allocation for all. */
#include <cuda_runtime.h>
#include <cusolverDn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(int status, const char *what) {
    if (status != 0) {
        fprintf(stderr, "%s failed with status %d\n", what, status);
        exit(EXIT_FAILURE);
    }
}

int spd_inverse_solve(const float *a, float *inverse, int n) {
    const cublasFillMode_t upper = CUBLAS_FILL_MODE_UPPER;
    size_t count = (size_t)n * n;
    size_t bytes = count * sizeof(float);
    cusolverDnHandle_t handle;
    check(cusolverDnCreate(&handle), "create");
    int work_count = 0;
    check(cusolverDnSpotrf_bufferSize(handle, upper, n, NULL, n, &work_count), "size");

    float *factor;
    check(cudaMalloc((void **)&factor, 2 * bytes + (work_count + 1) * sizeof(float)), "malloc");
    float *solution = factor + count;
    float *work = solution + count;
    int *d_info = (int *)(work + work_count);

    memset(inverse, 0, bytes);
    for (size_t i = 0; i < count; i += n + 1)
        inverse[i] = 1;
    check(cudaMemcpy(factor, a, bytes, cudaMemcpyDefault), "copy");
    check(cudaMemcpy(solution, inverse, bytes, cudaMemcpyDefault), "copy");

    int info = 0;
    check(cusolverDnSpotrf(handle, upper, n, factor, n, work, work_count, d_info), "potrf");
    check(cudaMemcpy(&info, d_info, sizeof info, cudaMemcpyDefault), "copy");
    if (info == 0) {
        check(cusolverDnSpotrs(handle, upper, n, n, factor, n, solution, n, d_info), "potrs");
        check(cudaMemcpy(inverse, solution, bytes, cudaMemcpyDefault), "copy");
    }
    cudaFree(factor);
    cusolverDnDestroy(handle);
    return info;
}
