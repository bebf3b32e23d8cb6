/* out[i] = a[i] op b[i], at the full speed of the memory.
 *
 * A load takes hundreds of nanoseconds, so the memory is busy only if megabytes are on their way at
 * once. The GPU holds a fixed number of threads, and elementwise.cu's 8 bytes for each are too few.
 * Here a thread asks for 32, in the same two instructions.
 */
#include "cuda_check.h"
#include "vector_calculator.h"

#include <stdint.h>

enum { THREADS = 1024 };

static __device__ float apply(VectorOp op, float x, float y) {
    switch (op) {
    case VECTOR_ADD: return x + y;
    case VECTOR_SUB: return x - y;
    case VECTOR_MUL: return x * y;
    default: return x / y;
    }
}

static __device__ float4 apply(VectorOp op, float4 x, float4 y) {
    return make_float4(apply(op, x.x, y.x), apply(op, x.y, y.y), apply(op, x.z, y.z),
                       apply(op, x.w, y.w));
}

/* An Item is a float or a float4. */
template <typename Item>
__global__ void apply_kernel(VectorOp op, const Item *a, const Item *b, Item *out, size_t count) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < count)
        out[i] = apply(op, a[i], b[i]);
}

template <typename Item>
static void launch(VectorOp op, const float *a, const float *b, float *out, size_t count) {
    if (count == 0)
        return;
    unsigned blocks = (count + THREADS - 1) / THREADS;
    apply_kernel<<<blocks, THREADS>>>(op, (const Item *)a, (const Item *)b, (Item *)out, count);
    CUDA_CHECK_LAUNCH();
}

void vector_apply_fast(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    /* A float4 must lie at a multiple of 16. cudaMalloc's pointers do, but a + 1 does not. */
    bool is_aligned = ((uintptr_t)a | (uintptr_t)b | (uintptr_t)out) % sizeof(float4) == 0;
    size_t groups = is_aligned ? n / 4 : 0;
    size_t done = 4 * groups;
    launch<float4>(op, a, b, out, groups);
    launch<float>(op, a + done, b + done, out + done, n - done);
}
