/* The planes are interleaved on their way to the device, by copies whose rows are one float. */
#include "complex_struct.h"
#include "cuda_check.h"

__global__ void multiply(float2 *a, const float2 *b, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        a[i] = {a[i].x * b[i].x - a[i].y * b[i].y, a[i].x * b[i].y + a[i].y * b[i].x};
}

static float2 *interleaved(ComplexPlanes planes) {
    float2 *pairs;
    CUDA_CHECK(cudaMalloc(&pairs, planes.n * sizeof *pairs));
    CUDA_CHECK(cudaMemcpy2D(&pairs->x, 8, planes.re, 4, 4, planes.n, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy2D(&pairs->y, 8, planes.im, 4, 4, planes.n, cudaMemcpyHostToDevice));
    return pairs;
}

void complex_multiply_planes(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out) {
    if (a.n == 0)
        return;
    float2 *left = interleaved(a), *right = interleaved(b);
    multiply<<<(a.n + 255) / 256, 256>>>(left, right, a.n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy2D(out.re, 4, &left->x, 8, 4, a.n, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy2D(out.im, 4, &left->y, 8, 4, a.n, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(left));
    CUDA_CHECK(cudaFree(right));
}
