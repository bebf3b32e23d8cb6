/* A kernel for each operation, four elements to a thread, and a second launch for the tail. */
#include "vector_calculator.h"

template <VectorOp OP> __device__ float apply(float x, float y) {
    return OP == VECTOR_ADD ? x + y : OP == VECTOR_SUB ? x - y : OP == VECTOR_MUL ? x * y : x / y;
}

template <VectorOp OP> __device__ float4 apply(float4 a, float4 b) {
    return {apply<OP>(a.x, b.x), apply<OP>(a.y, b.y), apply<OP>(a.z, b.z), apply<OP>(a.w, b.w)};
}

template <VectorOp OP, typename T>
__global__ void kernel(const T *a, const T *b, T *out, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = apply<OP>(a[i], b[i]);
}

template <VectorOp OP> static void launch(const float *a, const float *b, float *out, size_t n) {
    size_t wide = ((size_t)a | (size_t)b | (size_t)out) % sizeof(float4) ? 0 : n / 4;
    size_t done = 4 * wide;
    kernel<OP><<<wide / 128 + 1, 128>>>((const float4 *)a, (const float4 *)b, (float4 *)out, wide);
    kernel<OP><<<(n - done) / 128 + 1, 128>>>(a + done, b + done, out + done, n - done);
}

void vector_apply(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    switch (op) {
    case VECTOR_ADD: return launch<VECTOR_ADD>(a, b, out, n);
    case VECTOR_SUB: return launch<VECTOR_SUB>(a, b, out, n);
    case VECTOR_MUL: return launch<VECTOR_MUL>(a, b, out, n);
    case VECTOR_DIV: return launch<VECTOR_DIV>(a, b, out, n);
    }
}
