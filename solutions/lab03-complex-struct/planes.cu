/* A deep copy: the arrays that a struct points to cross the bus one by one.
 *
 * The struct itself needs no device memory. It is built on the host around device pointers, and
 * goes to the kernel by value.
 */
#include "complex_struct.h"
#include "cuda_check.h"

enum { THREADS = 256 };

__global__ void multiply_kernel(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < out.n) {
        Complex x = {a.re[i], a.im[i]};
        Complex y = {b.re[i], b.im[i]};
        out.re[i] = x.re * y.re - x.im * y.im;
        out.im[i] = x.re * y.im + x.im * y.re;
    }
}

static ComplexPlanes allocate_planes(size_t n) {
    ComplexPlanes planes = {NULL, NULL, n};
    CUDA_CHECK(cudaMalloc(&planes.re, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&planes.im, n * sizeof(float)));
    return planes;
}

static void copy_planes(ComplexPlanes to, ComplexPlanes from, cudaMemcpyKind direction) {
    CUDA_CHECK(cudaMemcpy(to.re, from.re, from.n * sizeof(float), direction));
    CUDA_CHECK(cudaMemcpy(to.im, from.im, from.n * sizeof(float), direction));
}

static void free_planes(ComplexPlanes planes) {
    CUDA_CHECK(cudaFree(planes.re));
    CUDA_CHECK(cudaFree(planes.im));
}

void complex_multiply_planes(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out) {
    size_t n = out.n;
    if (n == 0)
        return; /* a launch of no blocks is an error */

    ComplexPlanes d_a = allocate_planes(n);
    ComplexPlanes d_b = allocate_planes(n);
    ComplexPlanes d_out = allocate_planes(n);
    copy_planes(d_a, a, cudaMemcpyHostToDevice);
    copy_planes(d_b, b, cudaMemcpyHostToDevice);

    unsigned blocks = (n + THREADS - 1) / THREADS;
    multiply_kernel<<<blocks, THREADS>>>(d_a, d_b, d_out);
    CUDA_CHECK_LAUNCH();

    copy_planes(out, d_out, cudaMemcpyDeviceToHost);
    free_planes(d_a);
    free_planes(d_b);
    free_planes(d_out);
}
