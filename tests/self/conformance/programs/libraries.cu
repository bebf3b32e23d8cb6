/* Right and wrong calls of cuSOLVER and cuBLAS. */
#include "calls.cuh"

#include <cublas_v2.h>
#include <cusolverDn.h>

static const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER;
static const cublasOperation_t PLAIN = CUBLAS_OP_N;

/* Puts a 2×2 matrix on the device. */
static double *matrix(double top, double side, double bottom) {
    double values[] = {top, side, side, bottom};
    cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
    return (double *)device;
}

static void show_solver(const char *call, cusolverStatus_t status, int *info) {
    cudaDeviceSynchronize();
    printf("%s: %s\tstatus %d, devInfo %d\n", group, call, status, *info);
    *info = 99;
}

#define SOLVE(...) show_solver(#__VA_ARGS__, __VA_ARGS__, info)

static void solver(void) {
    cusolverDnHandle_t handle;
    int number = 0;
    int *info = (int *)managed, *pivots = (int *)(device + 512), n = 1 << 20;
    double *a = matrix(4, 1, 3), *b = (double *)other, *work = NULL;
    cudaMalloc(&work, n * sizeof *work);
    *info = 99;
    SOLVE(cusolverDnCreate(&handle));
    SOLVE(cusolverDnDpotrf_bufferSize(handle, LOWER, -1, a, 2, &number));
    SOLVE(cusolverDnDpotrf_bufferSize(handle, LOWER, 2, a, 1, &number));
    SOLVE(cusolverDnDpotrf_bufferSize(handle, CUBLAS_FILL_MODE_FULL, 2, a, 2, &number));
    SOLVE(cusolverDnDpotrf_bufferSize(handle, LOWER, 2, NULL, 2, &number));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 2, a, 2, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 0, a, 1, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, -1, a, 2, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 2, a, 1, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, CUBLAS_FILL_MODE_FULL, 2, a, 2, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 2, matrix(-1, 0, 1), 2, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 2, matrix(1, 2, 1), 2, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 2, matrix(1, 1, 1), 2, work, n, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 2, matrix(1, 0, NAN), 2, work, n, info));
    SOLVE(cusolverDnDpotri(handle, LOWER, 2, matrix(2, 1, 2), 2, work, n, info));
    SOLVE(cusolverDnDpotri(handle, LOWER, 2, matrix(2, 1, 0), 2, work, n, info));
    SOLVE(cusolverDnDpotri(handle, LOWER, -1, a, 2, work, n, info));
    SOLVE(cusolverDnDpotri(handle, LOWER, 2, a, 1, work, n, info));
    SOLVE(cusolverDnDpotrs(handle, LOWER, 2, 2, matrix(2, 1, 2), 2, b, 2, info));
    SOLVE(cusolverDnDpotrs(handle, LOWER, 2, 2, matrix(2, 1, 0), 2, b, 2, info));
    SOLVE(cusolverDnDpotrs(handle, LOWER, 2, 0, a, 2, b, 2, info));
    SOLVE(cusolverDnDpotrs(handle, LOWER, 2, -1, a, 2, b, 2, info));
    SOLVE(cusolverDnDpotrs(handle, LOWER, 2, 2, a, 1, b, 2, info));
    SOLVE(cusolverDnDpotrs(handle, LOWER, 2, 2, a, 2, b, 1, info));
    SOLVE(cusolverDnDgetrf(handle, 2, 2, matrix(1, 1, 1), 2, work, pivots, info));
    SOLVE(cusolverDnDgetrf(handle, 2, 2, a, 1, work, pivots, info));
    SOLVE(cusolverDnDgetrf(handle, 2, 2, matrix(1, 2, 1), 2, work, pivots, info));
    SOLVE(cusolverDnDgetrs(handle, PLAIN, 2, 1, a, 2, pivots, b, 2, info));
    SOLVE(cusolverDnDgetrs(handle, PLAIN, 2, 1, a, 2, pivots, b, 1, info));
    SOLVE(cusolverDnDpotrf(handle, LOWER, 2, matrix(4, 1, 3), 2, work, 0, info));
    VALUE(cusolverDnDpotrf(handle, LOWER, 2, (double *)host, 2, work, n, info));
    CALL(cudaDeviceSynchronize());
}

static void blas(void) {
    cublasHandle_t handle;
    double one = 1, result = 7, *a = matrix(1, 2, 3), *c = (double *)other;
    VALUE(cublasCreate(&handle));
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    VALUE(cublasDgemm(NULL, PLAIN, PLAIN, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, 0, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, -1, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, 2, 2, 2, &one, a, 1, a, 2, &one, c, 2));
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, 2, 2, 2, &one, a, 2, a, 1, &one, c, 2));
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, 2, 2, 2, &one, a, 2, a, 2, &one, c, 1));
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, 2, 2, 2, NULL, a, 2, a, 2, &one, c, 2));
    VALUE(cublasDgemm(handle, (cublasOperation_t)7, PLAIN, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    VALUE(cublasDaxpy(handle, -1, &one, a, 1, c, 1));
    VALUE(cublasDdot(handle, 0, a, 1, a, 1, &result));
    VALUE(result);
    VALUE(cublasSetVector(2, sizeof one, host, 0, c, 1));
    VALUE(cublasSetVector(2, sizeof one, c, 1, host, 1));
    VALUE(cublasSetMatrix(2, 2, sizeof one, host, 1, c, 2));
    VALUE(cublasDestroy(NULL));
    printf("%s: text\t%s\n", group, cublasGetStatusString(CUBLAS_STATUS_INVALID_VALUE));
    cudaGetLastError();
    VALUE(cublasDgemm(handle, PLAIN, PLAIN, 2, 2, 2, &one, (double *)host, 2, a, 2, &one, c, 2));
    CALL(cudaDeviceSynchronize());
    VALUE(cublasDaxpy(handle, 2, &one, a, 1, c, 1));
}

int main(void) {
    GROUP(solver);
    GROUP(blas);
    return 0;
}
