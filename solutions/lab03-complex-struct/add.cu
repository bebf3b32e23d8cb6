/* The round trip: allocate, copy in, launch, copy out, free.
 *
 * Complex holds no pointers, so an array of them crosses the bus in one copy, 8·n bytes each way.
 */
#include "complex_struct.h"
#include "cuda_check.h"

enum { THREADS = 256 };

__global__ void add_kernel(Complex *values, size_t n, float value) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        values[i].re += value;
        values[i].im += value;
    }
}

void complex_add_scalar(Complex *values, size_t n, float value) {
    if (n == 0)
        return; /* a launch of no blocks is an error */

    size_t bytes = n * sizeof(Complex);
    Complex *d_values;
    CUDA_CHECK(cudaMalloc(&d_values, bytes));
    CUDA_CHECK(cudaMemcpy(d_values, values, bytes, cudaMemcpyHostToDevice));

    unsigned blocks = (n + THREADS - 1) / THREADS;
    add_kernel<<<blocks, THREADS>>>(d_values, n, value);
    CUDA_CHECK_LAUNCH();

    /* The copy waits for the kernel, and reports a fault in it. */
    CUDA_CHECK(cudaMemcpy(values, d_values, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_values));
}
