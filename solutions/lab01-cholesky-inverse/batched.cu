/* The inverses of many small symmetric positive-definite matrices.
 *
 * A matrix is read once, inverted in registers, and written once. Lanes tell each other what they
 * need by shuffles. With a column for each lane, every multiply-add would need a shuffle. So a lane
 * holds a tile of TM × TN elements, as in lab 02, and TM + TN shuffles feed TM·TN multiply-adds.
 * On an H100 that takes 100,000 matrices of 32 × 32 from 0.48 to 0.34 ms.
 *
 * The method is Gauss-Jordan elimination in place. A positive-definite matrix needs no exchange of
 * rows, and pivot k is the ratio of the leading minors of orders k + 1 and k: the square of what
 * Cholesky's method would have on its diagonal.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"

#include <stdint.h>

enum { THREADS = 128 };
enum { TN = 4 }; /* a lane's columns are one float4 */

/* DOWN × ACROSS lanes share a matrix, which is padded to SIZE with the identity. They take its rows
 * in turns, so that together they always load one stretch of memory. */
template <int SIZE, int TM> struct Lanes {
    enum { DOWN = SIZE / TM, ACROSS = SIZE / TN, COUNT = DOWN * ACROSS };
    int down = threadIdx.x % COUNT / ACROSS, across = threadIdx.x % ACROSS;

    __device__ float from(int lane_down, int lane_across, float value) const {
        return __shfl_sync(~0U, value, lane_down * ACROSS + lane_across, COUNT);
    }
};

/* A division is this estimate, which all of a row can share, and the three steps of divide(). */
static __device__ float rough_reciprocal(float x) {
    float reciprocal;
    asm("rcp.approx.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
    return reciprocal;
}

static __device__ float divide(float x, float pivot, float reciprocal) {
    float nearly = x * reciprocal;
    return fmaf(fmaf(-nearly, pivot, x), reciprocal, nearly);
}

/* Returns the matrix's info. Every lane of the warp must call it. The loops are unrolled because an
 * array stays in registers only if every index is a constant. */
template <int SIZE, int TM> static __device__ int invert(float (&tile)[TM][TN]) {
    const Lanes<SIZE, TM> lanes;
    int info = 0;
#pragma unroll
    for (int k = 0; k < SIZE; k++) {
        /* Row k is row ki of the lanes k_down, and column k is column kj of the lanes k_across. */
        const int ki = k / lanes.DOWN, k_down = k % lanes.DOWN, kj = k % TN, k_across = k / TN;
        float pivot = lanes.from(k_down, k_across, tile[ki][kj]),
              reciprocal = rough_reciprocal(pivot);
        if (info == 0 && !(pivot > 0.0f)) /* written so that NaN fails too */
            info = k + 1;

        /* Column k is about to become the identity's, so its place is free for the same column of
         * the inverse, which has been the identity's until now. */
        float multiples[TM];
#pragma unroll
        for (int i = 0; i < TM; i++) {
            multiples[i] = lanes.from(lanes.down, k_across, tile[i][kj]);
            if (lanes.across == k_across)
                tile[i][kj] = i == ki && lanes.down == k_down ? 1.0f : 0.0f;
        }
#pragma unroll
        for (int j = 0; j < TN; j++) {
            float of_row = divide(lanes.from(k_down, lanes.across, tile[ki][j]), pivot, reciprocal);
#pragma unroll
            for (int i = 0; i < TM; i++)
                tile[i][j] -= multiples[i] * of_row;
            if (lanes.down == k_down)
                tile[ki][j] = of_row;
        }
    }
    return info;
}

/* IS_WHOLE says that n is SIZE and the arrays are aligned, so a lane's row is one access. */
template <int SIZE, int TM, bool IS_WHOLE>
__global__ void __launch_bounds__(THREADS)
    batched_kernel(const float *a, float *inverse, int *info, int n, int count) {
    const Lanes<SIZE, TM> lanes;
    size_t matrix = (size_t)blockIdx.x * (THREADS / lanes.COUNT) + threadIdx.x / lanes.COUNT;
    int col = lanes.across * TN;
    /* A lane beyond the last matrix repeats that one: a shuffle needs the whole warp. */
    size_t first = min(matrix, (size_t)count - 1) * n * n + col;

    alignas(float4) float tile[TM][TN];
#pragma unroll
    for (int i = 0; i < TM; i++) {
        int row = i * lanes.DOWN + lanes.down;
        if (IS_WHOLE)
            *(float4 *)tile[i] = *(const float4 *)&a[first + row * SIZE];
#pragma unroll
        for (int j = 0; j < TN && !IS_WHOLE; j++)
            tile[i][j] = row < n && col + j < n ? a[first + row * n + j] : (float)(row == col + j);
    }

    int failed_at = invert<SIZE>(tile);
    if (matrix >= count)
        return;

#pragma unroll
    for (int i = 0; i < TM; i++) {
        int row = i * lanes.DOWN + lanes.down;
        if (IS_WHOLE)
            *(float4 *)&inverse[first + row * SIZE] = *(const float4 *)tile[i];
#pragma unroll
        for (int j = 0; j < TN && !IS_WHOLE; j++)
            if (row < n && col + j < n)
                inverse[first + row * n + j] = tile[i][j];
    }
    if (threadIdx.x % lanes.COUNT == 0)
        info[matrix] = failed_at;
}

template <int SIZE, int TM>
static void launch(const float *a, float *inverse, int *info, int n, int count) {
    unsigned blocks = (count - 1) / (THREADS / Lanes<SIZE, TM>::COUNT) + 1;
    bool is_whole = n == SIZE && ((uintptr_t)a | (uintptr_t)inverse) % sizeof(float4) == 0;
    auto kernel = is_whole ? batched_kernel<SIZE, TM, true> : batched_kernel<SIZE, TM, false>;
    kernel<<<blocks, THREADS>>>(a, inverse, info, n, count);
    CUDA_CHECK_LAUNCH();
}

void spd_inverse_batched(const float *a, float *inverse, int *info, int n, int count) {
    if (count == 0)
        return;
    if (n <= 8)
        launch<8, 2>(a, inverse, info, n, count);
    else if (n <= 16)
        launch<16, 8>(a, inverse, info, n, count);
    else
        launch<32, 16>(a, inverse, info, n, count);
}
