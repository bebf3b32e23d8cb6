/* A class that owns each device array, cuComplex's product, and the result written over a. */
#include "complex_struct.h"
#include "cuda_check.h"

#include <cuComplex.h>

struct DeviceArray {
    float *data = nullptr;

    DeviceArray(const float *host, size_t n) {
        CUDA_CHECK(cudaMalloc(&data, n * sizeof *data));
        CUDA_CHECK(cudaMemcpy(data, host, n * sizeof *data, cudaMemcpyHostToDevice));
    }
    ~DeviceArray() {
        cudaFree(data);
    }
};

template <typename Body> __global__ void for_each(size_t n, Body body) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        body(i);
}

struct MultiplyInPlace {
    float *re, *im;
    const float *by_re, *by_im;

    __device__ void operator()(size_t i) const {
        cuFloatComplex z = cuCmulf({re[i], im[i]}, {by_re[i], by_im[i]});
        re[i] = cuCrealf(z);
        im[i] = cuCimagf(z);
    }
};

void complex_multiply_planes(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out) {
    size_t n = out.n;
    DeviceArray re(a.re, n), im(a.im, n), by_re(b.re, n), by_im(b.im, n);
    for_each<<<n / 512 + 1, 512>>>(n, MultiplyInPlace{re.data, im.data, by_re.data, by_im.data});
    CUDA_CHECK(cudaMemcpy(out.re, re.data, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(out.im, im.data, n * sizeof(float), cudaMemcpyDeviceToHost));
}
