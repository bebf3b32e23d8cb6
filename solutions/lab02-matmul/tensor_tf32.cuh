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

/* A warp owns WN columns of the block's tile, and takes WK terms of each phase. The taller the
 * tile, the more products share the work of splitting B. */
enum { WARP = 32, WN = 32, WK = 16 };

template <int bm, int bn, int slices, int stages, int blocks> struct Shape {
    enum { BM = bm, BN = bn, BK = slices * WK, SLICES = slices, STAGES = stages, BLOCKS = blocks };
    enum { IN_SLICE = BN / WN * WARP, THREADS = SLICES * IN_SLICE };

    struct alignas(float4) Stage {
        float a[BM][BK + 8], b[BK][BN + 4]; /* the padding gives each lane a bank of its own */
    };
};

/* A copy that reads no bytes stores zeros, which saves a branch. */
template <int WIDTH>
static __device__ void start_copy(unsigned to, const float *from, bool exists) {
    int bytes = exists ? WIDTH * sizeof(float) : 0;
    if constexpr (WIDTH == 1)
        asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;" ::"r"(to), "l"(from),
                     "r"(bytes));
    else
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from),
                     "r"(bytes));
}

/* Starts to copy ROWS × COLS floats, WIDTH at a time, of which `rows` × `cols` exist. */
template <int THREADS, int COLS, int WIDTH, int ROWS, int PADDED>
static __device__ void start_tile(float (&tile)[ROWS][PADDED], const float *corner, int row_length,
                                  int rows, int cols) {
    enum { DOWN = THREADS * WIDTH / COLS };
    int row = threadIdx.x * WIDTH / COLS, col = threadIdx.x * WIDTH % COLS;
    int rows_left = col < cols ? rows - row : 0;
    unsigned to = __cvta_generic_to_shared(&tile[row][col]);
    const float *from = corner + (row * row_length + col);
#pragma unroll
    for (int i = 0; i < ROWS; i += DOWN, from += DOWN * row_length)
        start_copy<WIDTH>(to + i * PADDED * sizeof(float), from, i < rows_left);
}

/* Past the end the batch is empty, so that counting batches stays simple. */
template <class S, int WIDTH>
static __device__ void start_stage(typename S::Stage *stage, Product x, Part part, int start) {
    if (start < part.end) {
        start_tile<S::THREADS, S::BK, WIDTH>(stage->a, &x.a[part.top * x.m + start], x.m,
                                             x.n - part.top, part.end - start);
        start_tile<S::THREADS, S::BN, WIDTH>(stage->b, &x.b[start * x.p + part.left], x.p,
                                             part.end - start, x.p - part.left);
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

/* Adds WK terms from k on, for the warp whose columns start at `col`. An instruction makes 16 × 8
 * sums of 8 terms. Which terms and columns those are is up to us, so a lane takes neighbours, and
 * loads them together. Lane l ends up with 8 columns from 8·(l % 4), in every 8th row from l / 4.
 */
template <class Stage, int ROWS>
static __device__ void multiply_tiles(float (&totals)[ROWS][8], const Stage *stage, int col, int k,
                                      uint32_t *least_rank) {
    int lane = threadIdx.x % WARP, row = lane / 4;
    col += lane / 4 * 4, k += lane % 4 * 2;
    Split b[4][4];
#pragma unroll
    for (int i = 0; i < 4; i++) {
        float4 run = *(const float4 *)&stage->b[k + i / 2 * 8 + i % 2][col];
        b[0][i] = split(run.x, least_rank), b[1][i] = split(run.y, least_rank);
        b[2][i] = split(run.z, least_rank), b[3][i] = split(run.w, least_rank);
    }
#pragma unroll
    for (int top = 0; top < ROWS; top += 2) {
        Split a[8];
#pragma unroll
        for (int i = 0; i < 4; i++) {
            float2 pair = *(const float2 *)&stage->a[row + (top + i % 2) * 8][k + i / 2 * 8];
            a[i / 2 * 4 + i % 2] = split(pair.x, least_rank);
            a[i / 2 * 4 + i % 2 + 2] = split(pair.y, least_rank);
        }
#pragma unroll
        for (int j = 0; j < 4; j++) {
            float sums[4] = {};
            multiply_add(sums, a, &Split::low, b[j], &Split::high);
            multiply_add(sums, a, &Split::high, b[j], &Split::low);
            multiply_add(sums, a + 4, &Split::low, b[j] + 2, &Split::high);
            multiply_add(sums, a + 4, &Split::high, b[j] + 2, &Split::low);
            multiply_add(sums, a, &Split::high, b[j], &Split::high);
            multiply_add(sums, a + 4, &Split::high, b[j] + 2, &Split::high);
#pragma unroll
            for (int s = 0; s < 4; s++)
                totals[top + s / 2][s % 2 * 4 + j] += sums[s];
        }
    }
}

/* The last way out, at the speed of naive.cu. */
template <class S> static __device__ void multiply_in_float(Product x, Part part) {
    for (int i = threadIdx.x; i < S::BM * S::BN; i += S::THREADS) {
        int row = part.top + i / S::BN, col = part.left + i % S::BN;
        if (row >= x.n || col >= x.p)
            continue;
        float sum = 0.0f;
        for (int k = part.first; k < part.end; k++)
            sum += x.a[row * x.m + k] * x.b[k * x.p + col];
        part.sums[i / S::BN * part.pitch + i % S::BN] = sum;
    }
}

template <class S, int WIDTH> static __device__ void multiply(Product x, Part part) {
    extern __shared__ float4 room[];
    auto *stages = (typename S::Stage *)room;
    int slice = threadIdx.x / S::IN_SLICE, col = threadIdx.x % S::IN_SLICE / WARP * WN;

    float totals[S::BM / 8][8] = {};
    uint32_t least_rank = size_rank(0.0f);
    for (int i = 0; i < S::STAGES - 1; i++)
        start_stage<S, WIDTH>(&stages[i], x, part, part.first + i * S::BK);
    for (unsigned phase = 0; part.first + phase * S::BK < part.end; phase++) {
        unsigned ahead = phase + S::STAGES - 1;
        __pipeline_wait_prior(S::STAGES - 2);
        __syncthreads(); /* this stage is whole, and everyone is done with the one before */
        start_stage<S, WIDTH>(&stages[ahead % S::STAGES], x, part, part.first + ahead * S::BK);
        multiply_tiles(totals, &stages[phase % S::STAGES], col, slice * WK, &least_rank);
    }

    /* Splitting fails at the very ends of float's range: a low part underflows, or a high part is
     * rounded up to infinity. */
    bool has_failed = least_rank < size_rank(0x1p-113f);
#pragma unroll
    for (int i = 0; i < S::BM; i++)
        has_failed |= !isfinite(totals[i / 8][i % 8]);
    if (__syncthreads_or(has_failed))
        return multiply_in_float<S>(x, part);

    auto *tiles = (Tile<S> *)room;
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int i = 0; i < S::BM; i += 4) {
        const float *run = &totals[i / 8][i % 8];
        *(float4 *)&tiles[slice][i / 8 * 8 + lane / 4][col + lane % 4 * 8 + i % 8] = {
            run[0], run[1], run[2], run[3]};
    }
    store_tiles<S, 1>(tiles, x, part);
}

/* If `is_wanted` is given, it has a flag for each square of WANTED × WANTED elements of C. */
enum { WANTED = 128 };

template <class S, int WIDTH>
__global__ void __launch_bounds__(S::THREADS, S::BLOCKS)
    kernel(Product x, Shares shares, const int *is_wanted) {
    for_each_part<S>(x, shares, [&](Part part) {
        if (!is_wanted || is_wanted[part.top / WANTED * pieces(x.p, WANTED) + part.left / WANTED])
            multiply<S, WIDTH>(x, part);
    });
}

/* Whether every row of A and B starts at a multiple of 16 bytes. */
static bool is_aligned(Product x) {
    return ((uintptr_t)x.a | (uintptr_t)x.b) % sizeof(float4) == 0 && (x.m | x.p) % 4 == 0;
}

template <class S> static void launch_where(Product x, int each, const int *is_wanted) {
    if (is_aligned(x))
        launch_shares<S, kernel<S, 4>>(x, each, is_wanted);
    else
        launch_shares<S, kernel<S, 1>>(x, each, is_wanted);
}

template <class S> static void launch(Product x, int each) {
    launch_where<S>(x, each, NULL);
}

template <class S> static Option option(double ps, double lead, double idle) {
    return {launch<S>, S::BM, S::BN, S::BK, SHARED_BYTES<S>, S::BLOCKS, ps, lead, idle};
}

} // namespace tf32

#endif
