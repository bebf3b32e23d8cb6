/* out[i] = a[i] · b[i] for complex numbers, at the full speed of the memory.
 *
 * The compiler may assume only that a Complex is aligned as a float is, so it moves one in two
 * 4-byte accesses, each of which uses half of every sector that it touches. As a float2 a number
 * is one access, and as a float4 two numbers are.
 */
#include "complex_struct.h"
#include "cuda_check.h"

#include <stdint.h>

enum { THREADS = 1024 };

static __device__ float2 multiply(float2 a, float2 b) {
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

static __device__ float4 multiply(float4 a, float4 b) {
    float2 first = multiply(make_float2(a.x, a.y), make_float2(b.x, b.y));
    float2 second = multiply(make_float2(a.z, a.w), make_float2(b.z, b.w));
    return make_float4(first.x, first.y, second.x, second.y);
}

/* An Item is a float2 or a float4. */
template <typename Item>
__global__ void multiply_kernel(const Item *a, const Item *b, Item *out, size_t count) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < count)
        out[i] = multiply(a[i], b[i]);
}

template <typename Item>
static void launch(const Complex *a, const Complex *b, Complex *out, size_t count) {
    if (count == 0)
        return;
    unsigned blocks = (count + THREADS - 1) / THREADS;
    multiply_kernel<<<blocks, THREADS>>>((const Item *)a, (const Item *)b, (Item *)out, count);
    CUDA_CHECK_LAUNCH();
}

void complex_multiply(const Complex *a, const Complex *b, Complex *out, size_t n) {
    /* The contract promises multiples of 8, which is enough for a float2 but not for a float4. */
    bool is_aligned = ((uintptr_t)a | (uintptr_t)b | (uintptr_t)out) % sizeof(float4) == 0;
    size_t pairs = is_aligned ? n / 2 : 0;
    size_t done = 2 * pairs;
    launch<float4>(a, b, out, pairs);
    launch<float2>(a + done, b + done, out + done, n - done);
}
