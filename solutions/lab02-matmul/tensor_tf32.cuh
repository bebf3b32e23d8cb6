/* The product in TF32, by one kernel that splits its operands as it reads them.
 *
 * TF32 keeps 11 of a float's 24 bits and all of its range, so nothing has to be scaled or prepared.
 * That suits a small or thin product, and the tiles that tensor_half.cuh gives up on.
 */
#ifndef TENSOR_TF32_CUH
#define TENSOR_TF32_CUH

#include "parts.cuh"

#include <cuda_pipeline_primitives.h>

namespace tf32 {

/* A warp owns WM × WN elements, as 2 × 4 of the instruction's 16 × 8, and takes WK terms of each
 * phase. Lane l has four sums of each: two side by side at row l / 4 and column 2·(l % 4), and two
 * more 8 rows below. */
enum { WARP = 32, WM = 32, WN = 32, WK = 16, SUMS = WM * WN / WARP };

template <int bm, int bn, int slices, int stages, int blocks> struct Shape {
    enum { BM = bm, BN = bn, BK = slices * WK, SLICES = slices, STAGES = stages, BLOCKS = blocks };
    enum { IN_SLICE = BM * BN / SUMS, THREADS = SLICES * IN_SLICE };

    struct alignas(float4) Stage {
        float a[BM][BK + 4], b[BK][BN + 8]; /* the padding gives each lane a bank of its own */
    };
};

/* Starts to copy ROWS × COLS floats, WIDTH at a time, of which `rows` × `cols` exist. */
template <int THREADS, int COLS, int WIDTH, int ROWS, int PADDED>
static __device__ void start_tile(float (&tile)[ROWS][PADDED], const float *corner, int row_length,
                                  int rows, int cols) {
    int col = threadIdx.x * WIDTH % COLS;
#pragma unroll
    for (int turn = 0; turn < ROWS; turn += THREADS * WIDTH / COLS) {
        int row = turn + threadIdx.x * WIDTH / COLS;
        if (row < rows && col < cols)
            __pipeline_memcpy_async(&tile[row][col], &corner[row * row_length + col],
                                    WIDTH * sizeof(float));
        else
            for (int i = 0; i < WIDTH; i++)
                tile[row][col + i] = 0.0f;
    }
}

/* Past the end the batch is empty, so that counting batches stays simple. */
template <class S, int WIDTH>
static __device__ void start_stage(typename S::Stage *stage, Product x, int start, int end) {
    int top = blockIdx.y * S::BM, left = blockIdx.x * S::BN;
    if (start < end) {
        start_tile<S::THREADS, S::BK, WIDTH>(stage->a, &x.a[top * x.m + start], x.m, x.n - top,
                                             end - start);
        start_tile<S::THREADS, S::BN, WIDTH>(stage->b, &x.b[start * x.p + left], x.p, end - start,
                                             x.p - left);
    }
    __pipeline_commit();
}

typedef struct {
    uint32_t high, low;
} Split;

/* Orders floats by size, with zero last. */
static __device__ uint32_t size_rank(float x) {
    return 2 * __float_as_uint(x) - 1;
}

/* The high part is x rounded to TF32. The tensor core itself cuts the low part short. */
static __device__ Split split(float x, uint32_t *least_rank) {
    const uint32_t dropped = (1U << 13) - 1;
    uint32_t high = (__float_as_uint(x) + dropped / 2) & ~dropped;
    *least_rank = min(*least_rank, size_rank(x));
    return {high, __float_as_uint(x - __uint_as_float(high))};
}

static __device__ void multiply_add(float (&sums)[4], const Split *a, uint32_t Split::*of_a,
                                    const Split *b, uint32_t Split::*of_b) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32"
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0].*of_a), "r"(a[1].*of_a), "r"(a[2].*of_a), "r"(a[3].*of_a), "r"(b[0].*of_b),
          "r"(b[1].*of_b));
}

/* Adds WK terms from k on, for the warp whose corner is (row, col). */
template <class Stage>
static __device__ void multiply_tiles(float (&totals)[SUMS], const Stage *stage, int row, int col,
                                      int k, uint32_t *least_rank) {
    int lane = threadIdx.x % WARP;
    row += lane / 4, col += lane / 4, k += lane % 4;
    Split a[WM / 16][8];
#pragma unroll
    for (int i = 0; i < WM / 16 * 8; i++)
        a[i / 8][i % 8] =
            split(stage->a[row + i / 8 * 16 + i % 2 * 8][k + i % 8 / 2 * 4], least_rank);
#pragma unroll
    for (int j = 0; j < WN / 8; j++) {
        Split b[4];
#pragma unroll
        for (int i = 0; i < 4; i++)
            b[i] = split(stage->b[k + 4 * i][col + 8 * j], least_rank);
#pragma unroll
        for (int i = 0; i < WM / 16; i++) {
            float sums[4] = {};
            multiply_add(sums, a[i], &Split::low, b, &Split::high);
            multiply_add(sums, a[i], &Split::high, b, &Split::low);
            multiply_add(sums, a[i] + 4, &Split::low, b + 2, &Split::high);
            multiply_add(sums, a[i] + 4, &Split::high, b + 2, &Split::low);
            multiply_add(sums, a[i], &Split::high, b, &Split::high);
            multiply_add(sums, a[i] + 4, &Split::high, b + 2, &Split::high);
#pragma unroll
            for (int s = 0; s < 4; s++)
                totals[i * 16 + j * 4 + s] += sums[s];
        }
    }
}

/* The last way out, at the speed of naive.cu. */
template <class S> static __device__ void multiply_in_float(Product x, int first, int end) {
    for (int i = threadIdx.x; i < S::BM * S::BN; i += S::THREADS) {
        int row = blockIdx.y * S::BM + i / S::BN, col = blockIdx.x * S::BN + i % S::BN;
        if (row >= x.n || col >= x.p)
            continue;
        float sum = 0.0f;
        for (int k = first; k < end; k++)
            sum += x.a[row * x.m + k] * x.b[k * x.p + col];
        x.c[row * x.p + col] = sum;
    }
}

/* If `is_wanted` is given, it has a flag for each square of WANTED × WANTED elements of C. */
enum { WANTED = 128 };

template <class S, int WIDTH>
__global__ void __launch_bounds__(S::THREADS, S::BLOCKS)
    kernel(Product x, int length, const int *is_wanted) {
    extern __shared__ float4 room[];
    auto *stages = (typename S::Stage *)room;
    int top = blockIdx.y * S::BM, left = blockIdx.x * S::BN;
    if (is_wanted && !is_wanted[top / WANTED * pieces(x.p, WANTED) + left / WANTED])
        return;
    int slice = threadIdx.x / S::IN_SLICE, warp = threadIdx.x % S::IN_SLICE / WARP;
    int row = warp / (S::BN / WN) * WM, col = warp % (S::BN / WN) * WN;
    int first = blockIdx.z * length, end = min(first + length, x.m);
    x.c += blockIdx.z * x.n * x.p;

    float totals[SUMS] = {};
    uint32_t least_rank = size_rank(0.0f);
    for (int i = 0; i < S::STAGES - 1; i++)
        start_stage<S, WIDTH>(&stages[i], x, first + i * S::BK, end);
    for (unsigned phase = 0; first + phase * S::BK < end; phase++) {
        unsigned ahead = phase + S::STAGES - 1;
        __pipeline_wait_prior(S::STAGES - 2);
        __syncthreads(); /* this stage is whole, and everyone is done with the one before */
        start_stage<S, WIDTH>(&stages[ahead % S::STAGES], x, first + ahead * S::BK, end);
        multiply_tiles(totals, &stages[phase % S::STAGES], row, col, slice * WK, &least_rank);
    }

    /* Splitting fails at the very ends of float's range: a low part underflows, or a high part is
     * rounded up to infinity. */
    bool has_failed = least_rank < size_rank(0x1p-113f);
#pragma unroll
    for (int i = 0; i < SUMS; i++)
        has_failed |= !isfinite(totals[i]);
    if (__syncthreads_or(has_failed))
        return multiply_in_float<S>(x, first, end);

    if (!add_slices<S::SLICES>(totals, (float(*)[S::IN_SLICE])room))
        return;
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int i = 0; i < SUMS; i++) {
        int c_row = top + row + i / 16 * 16 + i / 2 % 2 * 8 + lane / 4;
        int c_col = left + col + i / 4 % 4 * 8 + lane % 4 * 2 + i % 2;
        if (c_row < x.n && c_col < x.p)
            x.c[c_row * x.p + c_col] = totals[i];
    }
}

/* Whether every row of A and B starts at a multiple of 16 bytes. */
static bool is_aligned(Product x) {
    return ((uintptr_t)x.a | (uintptr_t)x.b) % sizeof(float4) == 0 && (x.m | x.p) % 4 == 0;
}

template <class S> static void launch_where(Product x, int length, const int *is_wanted) {
    auto chosen = is_aligned(x) ? kernel<S, 4> : kernel<S, 1>;
    const int bytes = S::STAGES * sizeof(typename S::Stage);
    static_assert(bytes >= (S::SLICES - 1) * S::BM * S::BN * sizeof(float), "add_slices needs it");
    CUDA_CHECK(cudaFuncSetAttribute(chosen, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    dim3 grid(pieces(x.p, S::BN), pieces(x.n, S::BM), pieces(x.m, length));
    chosen<<<grid, S::THREADS, bytes>>>(x, length, is_wanted);
    CUDA_CHECK_LAUNCH();
}

template <class S> static void launch(Product x, int length) {
    launch_where<S>(x, length, NULL);
}

template <class S> static Option option(double ps, double lead, double idle) {
    return {launch<S>, S::BM, S::BN, S::BK, ps, lead, idle};
}

} // namespace tf32

#endif
