/* As old samples do: choose a device, time with events, print, assert, and reset at the end. */
#include "complex_struct.h"

#include <assert.h>
#include <stdio.h>

__global__ void kernel(float2 *values, int n, float value) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0)
        printf("adding %g\n", value);
    if (i < n)
        values[i] = make_float2(values[i].x + value, values[i].y + value);
}

void complex_add_scalar(Complex *values, size_t n, float value) {
    cudaDeviceProp device;
    assert(cudaSetDevice(0) == cudaSuccess && cudaGetDeviceProperties(&device, 0) == cudaSuccess);
    float2 *copy = NULL;
    assert(cudaMalloc((void **)&copy, n * sizeof *copy) == cudaSuccess);
    assert(cudaMemcpy(copy, values, n * sizeof *copy, cudaMemcpyHostToDevice) == cudaSuccess);
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    kernel<<<n / device.maxThreadsPerBlock + 1, device.maxThreadsPerBlock>>>(copy, (int)n, value);
    cudaEventRecord(stop);
    assert(cudaMemcpy(values, copy, n * sizeof *copy, cudaMemcpyDeviceToHost) == cudaSuccess);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("%s: %f ms\n", device.name, milliseconds);
    cudaDeviceReset();
}
