/* C (n×p) = A (n×m) · B (m×p) in float, at the speed of cuBLAS.
 *
 * This is buffered.cu, the ladder's last rung, with more steps. The times are Hopper's.
 *
 * 1. Copies in the background, with no test for an edge in the main loop. Tiles go straight into
 *    shared memory, which frees the registers to hold the floats for k + 1 while those for k are
 *    multiplied. 4096³ falls from 3.23 to 2.77 ms.
 * 2. A thread's tile of 8 × 16: 2.67 ms.
 * 3. Small tiles for a small C. Several *slices* of warps each take a share of every phase's k, so
 *    that a block still has many. 512³ falls from 38 to 18 µs.
 * 4. Equal shares in place of whole tiles, and a plan that chooses among all these (parts.cuh).
 *    1536³ falls from 264 to 165 µs, and 4096³ to 2.59 ms.
 * 5. For odd sizes, edges that wrap round, and stores along the rows of C.
 *    1537³ falls from 259 to 199 µs.
 * 6. For each tile, the quickest of many orders of the same instructions. 4096³ takes 2.57 ms.
 */
#include "matmul.h"
#include "parts.cuh"

#include <cuda_pipeline_primitives.h>

/* A warp is 4 × 8 threads. A thread's rows and columns come in runs of four, which alternate with
 * its neighbours' runs, so that a warp's float4s lie side by side in the banks. */
enum { WARP = 32, LANES_DOWN = 4, LANES_ACROSS = 8, RUN = 4 };

/* Which way a thread first goes through its tile of sums, as an ox ploughs a field. */
enum Way { DOWN, UP, RIGHT, LEFT };

/* STAGES pairs of tiles lie in shared memory. One that has become free is filled again in step
 * REFILL of the next phase, or AT_ONCE. B and C move WIDTH floats at a time. */
enum { AT_ONCE = -1 };

template <int bm, int bn, int bk, int tm, int tn, int slices, int stages, int blocks, int width,
          int refill, Way way>
struct Shape {
    enum { BM = bm, BN = bn, BK = bk, TM = tm, TN = tn, SLICES = slices, STAGES = stages };
    enum { WIDTH = width, REFILL = refill, IS_EAGER = refill == AT_ONCE, WAY = way };
    enum { WM = LANES_DOWN * TM, WN = LANES_ACROSS * TN };
    enum { IN_SLICE = BM / TM * (BN / TN), THREADS = SLICES * IN_SLICE };
    enum { BLOCKS = blocks }; /* that are to fit on a multiprocessor, which limits the registers */

    struct alignas(float4) Stage {
        float a[BK][BM + RUN]; /* transposed; the padding spreads a column over the banks */
        float b[BK][BN];
    };
};

/* Starts to copy WIDTH floats, or stores zeros if they do not exist. */
template <int WIDTH> static __device__ void start_copy(float *to, const float *from, bool exists) {
    if (exists)
        __pipeline_memcpy_async(to, from, WIDTH * sizeof(float));
    else
        for (int i = 0; i < WIDTH; i++)
            to[i] = 0.0f;
}

/* Starts to copy the tiles that begin at k = start. The main loop needs no test for an edge:
 * - A row or column beyond C wraps round to a real one. Its sums are wrong, and are never stored.
 *   (Clamping would have many lanes copy the same float, which is far slower.)
 * - The partial tile along m comes first: it begins too early, and `missing` of its k are zeros. */
template <class S>
static __device__ void start_tiles(typename S::Stage *stage, Product x, Part part, int start,
                                   int missing) {
    enum { A_ACROSS = 8, B_ACROSS = S::BN / S::WIDTH }; /* threads along a row of each matrix */
#pragma unroll
    for (int i = 0; i < S::BM; i += S::THREADS / A_ACROSS) {
        int row = i + threadIdx.x / A_ACROSS, k = threadIdx.x % A_ACROSS;
        const float *from = x.a + ((part.top + row) % x.n * x.m + k + start);
#pragma unroll
        for (int j = 0; j < S::BK; j += A_ACROSS)
            start_copy<1>(&stage->a[k + j][row], from + j, k + j >= missing);
    }
    int k = threadIdx.x / B_ACROSS, col = threadIdx.x % B_ACROSS * S::WIDTH;
    const float *from = x.b + ((start + k) * x.p + (part.left + col) % x.p);
#pragma unroll
    for (int j = 0; j < S::BK; j += S::THREADS / B_ACROSS)
        start_copy<S::WIDTH>(&stage->b[k + j][col], from + j * x.p, k + j >= missing);
}

/* How far a thread's i-th row or column is from its first. */
static __device__ int offset_of(int i, int lanes) {
    return i / RUN * RUN * lanes + i % RUN;
}

template <int COUNT>
static __device__ void read_runs(float (&to)[COUNT], const float *first, int lanes) {
#pragma unroll
    for (int i = 0; i < COUNT; i += RUN) {
        float4 run = *(const float4 *)(first + offset_of(i, lanes));
        to[i] = run.x, to[i + 1] = run.y, to[i + 2] = run.z, to[i + 3] = run.w;
    }
}

/* Going along one line and back along the next, each multiply-add shares an operand with the one
 * before, which saves reading its register again. */
template <int WAY, int TM, int TN>
static __device__ void add_outer_product(float (&sums)[TM][TN], const float (&a)[TM],
                                         const float (&b)[TN]) {
    // NOLINTNEXTLINE(bugprone-branch-clone): TM and TN may be equal
    enum { BY_ROWS = WAY == RIGHT || WAY == LEFT, LENGTH = BY_ROWS ? TN : TM };
#pragma unroll
    for (int step = 0; step < TM * TN; step++) {
        int line = step / LENGTH, gone = step % LENGTH;
        int place = line % 2 == (WAY == UP || WAY == LEFT) ? gone : LENGTH - 1 - gone;
        int i = BY_ROWS ? line : place, j = BY_ROWS ? place : line;
        sums[i][j] += a[i] * b[j];
    }
}

/* Past the end the batch is empty, so that counting batches stays simple. */
template <class S>
static __device__ void refill(typename S::Stage *stage, Product x, Part part, int start) {
    if (start < part.end)
        start_tiles<S>(stage, x, part, start, 0);
    __pipeline_commit();
}

/* Sums a part for the thread whose first element is (row, col). Only UNROLLED steps are written
 * out: the longer loop of a whole phase is mostly slower. */
template <class S>
static __device__ void multiply(float (&sums)[S::TM][S::TN], typename S::Stage *stages, Product x,
                                Part part, int row, int col, int slice) {
    enum { STEPS = S::BK / S::SLICES, UNROLLED = 8, AHEAD = (S::STAGES - 1) * S::BK };
    int missing = (S::BK - (part.end - part.first) % S::BK) % S::BK, first_k = slice * STEPS;
    int first = part.first - missing;
    start_tiles<S>(&stages[0], x, part, first, missing);
    __pipeline_commit();
#pragma unroll
    for (int i = 1; i < S::STAGES - 1 + S::IS_EAGER; i++)
        refill<S>(&stages[i], x, part, first + i * S::BK);
    __pipeline_wait_prior(S::STAGES - 2 + S::IS_EAGER);
    __syncthreads();

    float of_a[2][S::TM], of_b[2][S::TN];
    int current = 0, idle = S::STAGES - 1;
    read_runs(of_a[0], &stages[0].a[first_k][row], LANES_DOWN);
    read_runs(of_b[0], &stages[0].b[first_k][col], LANES_ACROSS);
    int done = 0; /* steps of this phase, before these */
#pragma unroll 1
    for (int start = first; start < part.end;) {
#pragma unroll
        for (int k = 0; k < UNROLLED; k++) {
            int next = (k + 1) % UNROLLED;
            if (next == 0)
                done = STEPS == UNROLLED ? 0 : (done + UNROLLED) % STEPS;
            if (next == 0 && done == 0) {
                __pipeline_wait_prior(S::STAGES - 2);
                __syncthreads(); /* the next stage is whole, and everyone is done with this one */
                idle = current;
                current = current == S::STAGES - 1 ? 0 : current + 1;
                start += S::BK;
                if (S::IS_EAGER)
                    refill<S>(&stages[idle], x, part, start + AHEAD);
            }
            read_runs(of_a[next % 2], &stages[current].a[first_k + done + next][row], LANES_DOWN);
            read_runs(of_b[next % 2], &stages[current].b[first_k + done + next][col], LANES_ACROSS);
            if (k == S::REFILL && done == 0)
                refill<S>(&stages[idle], x, part, start + AHEAD);
            add_outer_product<S::WAY>(sums, of_a[k % 2], of_b[k % 2]);
        }
    }
}

/* A float4 must lie in four registers in a row. Asking that of the sums themselves would crowd the
 * main loop's operands into one bank of registers. Adding zero gives copies that are free to move.
 */
static __device__ float4 run_of(const float *sums) {
    return {sums[0] + 0.0f, sums[1] + 0.0f, sums[2] + 0.0f, sums[3] + 0.0f};
}

template <class S>
__global__ void __launch_bounds__(S::THREADS, S::BLOCKS) fast_kernel(Product x, Shares shares) {
    extern __shared__ float4 room[];
    auto *stages = (typename S::Stage *)room; /* one is multiplied while the others are filled */
    int slice = S::SLICES > 1 ? threadIdx.x / S::IN_SLICE : 0, thread = threadIdx.x % S::IN_SLICE;
    int warp = thread / WARP, lane = thread % WARP;
    int row = warp / (S::BN / S::WN) * S::WM + lane / LANES_ACROSS * RUN;
    int col = warp % (S::BN / S::WN) * S::WN + lane % LANES_ACROSS * RUN;

    for_each_part<S>(x, shares, [&](Part part) {
        float sums[S::TM][S::TN] = {};
        multiply<S>(sums, stages, x, part, row, col, slice);
        auto *tiles = (Tile<S> *)room;
        __syncthreads(); /* the sums take the place of the stages */
#pragma unroll
        for (int i = 0; i < S::TM; i++)
#pragma unroll
            for (int j = 0; j < S::TN; j += RUN)
                *(float4 *)&tiles[slice][row + offset_of(i, LANES_DOWN)][col + j * LANES_ACROSS] =
                    run_of(&sums[i][j]);
        store_tiles<S, S::WIDTH>(tiles, x, part);
    });
}

template <class S> static Option option(double ps, double lead, double idle) {
    auto launch = launch_shares<S, fast_kernel<S>>;
    return {launch, S::BM, S::BN, S::BK, SHARED_BYTES<S>, S::BLOCKS, ps, lead, idle};
}

/* For B and C whose rows all start at a multiple of 16 bytes, and for any others. The step of the
 * refill and the way were found by timing: they change how ptxas deals out registers. */
static const Option WIDE_OPTIONS[] = {
    option<Shape<128, 256, 16, 8, 16, 1, 2, 1, RUN, 4, DOWN>>(4.9, 32, 0),
    option<Shape<96, 128, 16, 12, 8, 2, 4, 1, RUN, 2, RIGHT>>(5.45, 39, 0),
    option<Shape<64, 128, 16, 8, 8, 1, 3, 4, RUN, AT_ONCE, UP>>(4.82, 20, 0.41),
    option<Shape<64, 64, 32, 8, 8, 4, 3, 2, RUN, AT_ONCE, UP>>(4.92, 50, 0.39),
    option<Shape<48, 64, 32, 12, 8, 4, 3, 2, RUN, 2, RIGHT>>(5.34, 41, 0.26),
    option<Shape<32, 64, 32, 8, 8, 4, 3, 4, RUN, 2, UP>>(5.44, 39, 0.45),
    option<Shape<32, 32, 32, 4, 4, 4, 4, 3, RUN, AT_ONCE, UP>>(8.74, 43, 0.21),
};
static const Option NARROW_OPTIONS[] = {
    option<Shape<128, 256, 16, 8, 16, 1, 2, 1, 1, 6, LEFT>>(5.03, 49, 0),
    option<Shape<96, 128, 16, 12, 8, 2, 4, 1, 1, 2, DOWN>>(5.65, 59, 0),
    option<Shape<96, 128, 16, 12, 8, 1, 3, 2, 1, 1, DOWN>>(4.4, 45, 0.38),
    option<Shape<160, 64, 16, 20, 4, 2, 3, 1, 1, 2, RIGHT>>(6.07, 60, 0),
    option<Shape<64, 128, 16, 8, 8, 2, 3, 2, 1, 3, DOWN>>(5.1, 37, 0.22),
    option<Shape<48, 64, 32, 12, 8, 4, 3, 2, 1, 2, DOWN>>(6.13, 43, 0.14),
    option<Shape<32, 64, 32, 8, 8, 4, 3, 4, 1, 2, UP>>(6.3, 39, 0.32),
    option<Shape<32, 32, 32, 4, 4, 4, 4, 3, 1, AT_ONCE, UP>>(9.25, 15, 0.33),
};

// NOLINTNEXTLINE(readability-non-const-parameter): c is written through x
void matmul_fast(const float *a, const float *b, float *c, int n, int m, int p) {
    Product x = {a, b, c, n, m, p};
    bool is_aligned = ((uintptr_t)b | (uintptr_t)c) % sizeof(float4) == 0 && p % RUN == 0;
    Plan plan = is_aligned ? best_plan(WIDE_OPTIONS, x) : best_plan(NARROW_OPTIONS, x);
    plan.option->launch(x, plan.each);
}
