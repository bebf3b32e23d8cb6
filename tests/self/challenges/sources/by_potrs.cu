/* A right inverse that leaves all the work to cuSOLVER. */
#include "cholesky_inverse.h"

__global__ void identity_kernel(float *x, int n) {
    for (int col = threadIdx.x; col < n; col += blockDim.x)
        x[blockIdx.x * n + col] = col == blockIdx.x;
}

int spd_inverse_fast(cublasHandle_t, cusolverDnHandle_t solver, const float *a, float *inverse,
                     int n) {
    const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
    size_t size = (size_t)n * n;
    int count, info;
    cusolverDnSpotrf_bufferSize(solver, lower, n, inverse, n, &count);
    float *factor;
    cudaMalloc(&factor, (size + count + 1) * sizeof(float));
    int *d_info = (int *)(factor + size + count);
    cudaMemcpy(factor, a, size * sizeof(float), cudaMemcpyDeviceToDevice);
    cusolverDnSpotrf(solver, lower, n, factor, n, factor + size, count, d_info);
    cudaMemcpy(&info, d_info, sizeof info, cudaMemcpyDeviceToHost);
    identity_kernel<<<n, 128>>>(inverse, n);
    if (info == 0)
        cusolverDnSpotrs(solver, lower, n, n, factor, n, inverse, n, d_info);
    cudaFree(factor);
    return info;
}
