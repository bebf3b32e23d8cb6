/* The structs themselves go to the device, and the product takes three multiplications. */
#include "complex_struct.h"
#include "cuda_check.h"

__global__ void kernel(const ComplexPlanes *planes) {
    const ComplexPlanes &a = planes[0], &b = planes[1], &out = planes[2];
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= out.n)
        return;
    float both = b.re[i] * (a.re[i] + a.im[i]);
    out.re[i] = both - a.im[i] * (b.re[i] + b.im[i]);
    out.im[i] = both + a.re[i] * (b.im[i] - b.re[i]);
}

void complex_multiply_planes(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out) {
    size_t n = a.n, bytes = n * sizeof(float);
    if (!n)
        return;
    float *all;
    CUDA_CHECK(cudaMalloc(&all, 6 * bytes));
    const float *inputs[] = {a.re, a.im, b.re, b.im};
    for (size_t i = 0; i < 4; i++)
        CUDA_CHECK(cudaMemcpy(all + i * n, inputs[i], bytes, cudaMemcpyHostToDevice));
    ComplexPlanes mirrors[3], *planes;
    for (size_t i = 0; i < 3; i++)
        mirrors[i] = {all + 2 * i * n, all + (2 * i + 1) * n, n};
    CUDA_CHECK(cudaMalloc(&planes, sizeof mirrors));
    CUDA_CHECK(cudaMemcpy(planes, mirrors, sizeof mirrors, cudaMemcpyHostToDevice));
    kernel<<<(n + 63) / 64, 64>>>(planes);
    CUDA_CHECK(cudaMemcpy(out.re, mirrors[2].re, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(out.im, mirrors[2].im, bytes, cudaMemcpyDeviceToHost));
    cudaFree(planes);
    cudaFree(all);
}
