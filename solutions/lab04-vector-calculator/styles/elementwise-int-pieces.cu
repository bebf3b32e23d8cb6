/* The kernel counts in an int, and the host hands it pieces that an int can count. */
#include "cuda_check.h"
#include "vector_calculator.h"

enum { PIECE = 1 << 28, THREADS = 256 };

__global__ void apply_kernel(VectorOp op, const float *a, const float *b, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = op == VECTOR_ADD   ? a[i] + b[i]
                 : op == VECTOR_SUB ? a[i] - b[i]
                 : op == VECTOR_MUL ? a[i] * b[i]
                                    : a[i] / b[i];
}

void vector_apply(VectorOp op, const float *a, const float *b, float *out, size_t n) {
    for (size_t done = 0; done < n; done += PIECE) {
        int count = n - done < PIECE ? (int)(n - done) : PIECE;
        apply_kernel<<<(count - 1) / THREADS + 1, THREADS>>>(op, a + done, b + done, out + done,
                                                             count);
        CUDA_CHECK_LAUNCH();
    }
}
