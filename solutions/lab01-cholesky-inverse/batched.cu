/* The inverses of many small symmetric positive-definite matrices.
 *
 * A matrix is read once, inverted in registers, and written once. Each lane holds a column, so a
 * warp holds one, two or four matrices, and lanes tell each other what they need by shuffles.
 *
 * The method is Gauss-Jordan elimination in place. A positive-definite matrix needs no exchange of
 * rows, and pivot k is the ratio of the leading minors of orders k + 1 and k: the square of what
 * Cholesky's method would have on its diagonal.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"

enum { THREADS = 256 };

/* Returns the matrix's info. Every lane of the warp must call it. The loops are unrolled because an
 * array stays in registers only if every index is a constant. */
template <int SIZE> static __device__ int invert(float (&column)[SIZE], int col) {
    int info = 0;
#pragma unroll
    for (int k = 0; k < SIZE; k++) {
        float pivot = __shfl_sync(~0U, column[k], k, SIZE);
        if (info == 0 && !(pivot > 0.0f)) /* written so that NaN fails too */
            info = k + 1;

        /* Column k is about to become the identity's, so its place is free for the same column of
         * the inverse, which has been the identity's until now. */
        bool is_replaced = col == k;
        column[k] = (is_replaced ? 1.0f : column[k]) / pivot;
#pragma unroll
        for (int row = 0; row < SIZE; row++)
            if (row != k) {
                float multiple = __shfl_sync(~0U, column[row], k, SIZE);
                column[row] = (is_replaced ? 0.0f : column[row]) - multiple * column[k];
            }
    }
    return info;
}

/* SIZE lanes share a matrix, which is padded to that size with the identity. */
template <int SIZE>
__global__ void batched_kernel(const float *a, float *inverse, int *info, int n, int count) {
    size_t matrix = (size_t)blockIdx.x * (THREADS / SIZE) + threadIdx.x / SIZE;
    int col = threadIdx.x % SIZE;
    size_t top = matrix * n * n + col;
    /* A lane with no column stays: a shuffle needs the whole warp. */
    int rows = matrix < count && col < n ? n : 0;

    float column[SIZE];
#pragma unroll
    for (int row = 0; row < SIZE; row++)
        column[row] = row < rows ? a[top + row * n] : (float)(row == col);

    int failed_at = invert(column, col);

#pragma unroll
    for (int row = 0; row < SIZE; row++)
        if (row < rows)
            inverse[top + row * n] = column[row];
    if (matrix < count && col == 0)
        info[matrix] = failed_at;
}

template <int SIZE>
static void launch(const float *a, float *inverse, int *info, int n, int count) {
    unsigned blocks = (count - 1) / (THREADS / SIZE) + 1;
    batched_kernel<SIZE><<<blocks, THREADS>>>(a, inverse, info, n, count);
    CUDA_CHECK_LAUNCH();
}

void spd_inverse_batched(const float *a, float *inverse, int *info, int n, int count) {
    if (count == 0)
        return;
    if (n <= 8)
        launch<8>(a, inverse, info, n, count);
    else if (n <= 16)
        launch<16>(a, inverse, info, n, count);
    else
        launch<32>(a, inverse, info, n, count);
}
