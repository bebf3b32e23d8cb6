/* One 8-byte access for each number, through the read-only cache where that is safe. */
#include "complex_struct.h"

#include <cuComplex.h>

__global__ void kernel(const float2 *a, const float2 *__restrict__ b, float2 *out, size_t n) {
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        __stcs(&out[i], cuCmulf(__ldcs(&a[i]), __ldg(&b[i])));
}

void complex_multiply(const Complex *a, const Complex *b, Complex *out, size_t n) {
    kernel<<<64, 256>>>((const float2 *)a, (const float2 *)b, (float2 *)out, n);
}
