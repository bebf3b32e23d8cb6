/* C (n×p) = A (n×m) · B (m×p) in float, at the speed of cuBLAS.
 *
 * This is buffered.cu, the ladder's last rung, with more steps. The times are an H100's.
 *
 * 1. Copies in the background, with no test for an edge in the main loop. Tiles go straight into
 *    shared memory, which frees the registers to hold the floats for k + 1 while those for k are
 *    multiplied. 4096³ falls from 3.23 to 2.77 ms.
 * 2. A thread's tile of 8 × 16: 2.67 ms.
 * 3. Small tiles for a small C. Several *slices* of warps each take a share of every phase's k, so
 *    that a block still has many. 512³ falls from 38 to 18 µs.
 * 4. A split along m, and a plan that chooses among all these (parts.cuh). 1536³ falls from 264 to
 *    188 µs, and 128 × 16384 × 128 from 935 to 28.
 */
#include "matmul.h"
#include "parts.cuh"

#include <cuda_pipeline_primitives.h>

/* A warp is 4 × 8 threads. A thread's rows and columns come in runs of four, which alternate with
 * its neighbours' runs, so that a warp's float4s lie side by side in the banks. */
enum { WARP = 32, LANES_DOWN = 4, LANES_ACROSS = 8, RUN = 4 };

/* STAGES pairs of tiles lie in shared memory. */
template <int bm, int bn, int bk, int tm, int tn, int slices, int stages, int blocks> struct Shape {
    enum { BM = bm, BN = bn, BK = bk, TM = tm, TN = tn, SLICES = slices, STAGES = stages };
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
 * - A row or column beyond C reads the last real one. Its sums are wrong, and are never stored.
 * - The partial tile along m comes first: it begins too early, and `missing` of its k are zeros. */
template <class S, int WIDTH>
static __device__ void start_tiles(typename S::Stage *stage, Product x, int start, int missing) {
    enum { A_ACROSS = 8, B_ACROSS = S::BN / WIDTH }; /* threads along a row of each matrix */
    int top = blockIdx.y * S::BM, left = blockIdx.x * S::BN;
#pragma unroll
    for (int i = 0; i < S::BM; i += S::THREADS / A_ACROSS) {
        int row = i + threadIdx.x / A_ACROSS, k = threadIdx.x % A_ACROSS;
        const float *from = x.a + (min(top + row, x.n - 1) * x.m + k + start);
#pragma unroll
        for (int j = 0; j < S::BK; j += A_ACROSS)
            start_copy<1>(&stage->a[k + j][row], from + j, k + j >= missing);
    }
    int k = threadIdx.x / B_ACROSS, col = threadIdx.x % B_ACROSS * WIDTH;
    const float *from = x.b + ((start + k) * x.p + min(left + col, x.p - WIDTH));
#pragma unroll
    for (int j = 0; j < S::BK; j += S::THREADS / B_ACROSS)
        start_copy<WIDTH>(&stage->b[k + j][col], from + j * x.p, k + j >= missing);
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

/* Going down one column and up the next, each multiply-add shares an operand with the one before,
 * which saves reading its register again. */
template <int TM, int TN>
static __device__ void add_outer_product(float (&sums)[TM][TN], const float (&a)[TM],
                                         const float (&b)[TN]) {
#pragma unroll
    for (int j = 0; j < TN; j++)
#pragma unroll
        for (int step = 0; step < TM; step++) {
            int i = j % 2 == 0 ? step : TM - 1 - step;
            sums[i][j] += a[i] * b[j];
        }
}

/* Sums over k from `first` up to `end`, for the thread whose first element is (row, col). */
template <class S, int WIDTH>
static __device__ void multiply(float (&sums)[S::TM][S::TN], typename S::Stage *stages, Product x,
                                int first, int end, int row, int col, int slice) {
    enum { STEPS = S::BK / S::SLICES, AHEAD = (S::STAGES - 1) * S::BK };
    int missing = (S::BK - (end - first) % S::BK) % S::BK, first_k = slice * STEPS;
    first -= missing;
#pragma unroll
    for (int i = 0; i < S::STAGES - 1; i++) {
        if (i == 0 || first + i * S::BK < end)
            start_tiles<S, WIDTH>(&stages[i], x, first + i * S::BK, i == 0 ? missing : 0);
        __pipeline_commit();
    }
    __pipeline_wait_prior(S::STAGES - 2);
    __syncthreads();

    float of_a[2][S::TM], of_b[2][S::TN];
    int current = 0, idle = S::STAGES - 1;
    read_runs(of_a[0], &stages[0].a[first_k][row], LANES_DOWN);
    read_runs(of_b[0], &stages[0].b[first_k][col], LANES_ACROSS);
#pragma unroll 1
    for (int start = first; start < end; start += S::BK) {
#pragma unroll
        for (int k = 0; k < STEPS; k++) {
            int next = (k + 1) % STEPS;
            if (next == 0) {
                __pipeline_wait_prior(S::STAGES - 2);
                __syncthreads(); /* the next stage is whole, and everyone is done with this one */
                idle = current;
                current = current == S::STAGES - 1 ? 0 : current + 1;
            }
            read_runs(of_a[next % 2], &stages[current].a[first_k + next][row], LANES_DOWN);
            read_runs(of_b[next % 2], &stages[current].b[first_k + next][col], LANES_ACROSS);
            if (k == 0) {
                if (start + AHEAD < end)
                    start_tiles<S, WIDTH>(&stages[idle], x, start + AHEAD, 0);
                __pipeline_commit();
            }
            add_outer_product(sums, of_a[k % 2], of_b[k % 2]);
        }
    }
}

/* A float4 must lie in four registers in a row. Asking that of the sums themselves would crowd the
 * main loop's operands into one bank of registers. Adding zero gives copies that are free to move.
 */
template <int WIDTH> static __device__ void store(float *to, const float *sums) {
    if constexpr (WIDTH == RUN)
        *(float4 *)to = {sums[0] + 0.0f, sums[1] + 0.0f, sums[2] + 0.0f, sums[3] + 0.0f};
    else
        *to = *sums;
}

template <class S, int WIDTH>
__global__ void __launch_bounds__(S::THREADS, S::BLOCKS) fast_kernel(Product x, int length) {
    extern __shared__ float4 room[];
    auto *stages = (typename S::Stage *)room; /* one is multiplied while the others are filled */
    int slice = S::SLICES > 1 ? threadIdx.x / S::IN_SLICE : 0, thread = threadIdx.x % S::IN_SLICE;
    int warp = thread / WARP, lane = thread % WARP;
    int row = warp / (S::BN / S::WN) * S::WM + lane / LANES_ACROSS * RUN;
    int col = warp % (S::BN / S::WN) * S::WN + lane % LANES_ACROSS * RUN;

    float sums[S::TM][S::TN] = {};
    int first = blockIdx.z * length;
    multiply<S, WIDTH>(sums, stages, x, first, min(first + length, x.m), row, col, slice);
    if (S::SLICES > 1 &&
        !add_slices<S::SLICES>((float(&)[S::TM * S::TN]) sums, (float(*)[S::IN_SLICE])room))
        return;

    float *c = x.c + blockIdx.z * x.n * x.p;
#pragma unroll
    for (int i = 0; i < S::TM; i++)
#pragma unroll
        for (int j = 0; j < S::TN; j += WIDTH) {
            int c_row = blockIdx.y * S::BM + row + offset_of(i, LANES_DOWN);
            int c_col = blockIdx.x * S::BN + col + offset_of(j, LANES_ACROSS);
            if (c_row < x.n && c_col < x.p)
                store<WIDTH>(&c[c_row * x.p + c_col], &sums[i][j]);
        }
}

template <class S> static void launch(Product x, int length) {
    /* B and C move 16 bytes at a time if each of their rows starts at a multiple of 16. */
    bool is_aligned = ((uintptr_t)x.b | (uintptr_t)x.c) % sizeof(float4) == 0 && x.p % RUN == 0;
    auto kernel = is_aligned ? fast_kernel<S, RUN> : fast_kernel<S, 1>;
    const int bytes = S::STAGES * sizeof(typename S::Stage);
    static_assert(bytes >= (S::SLICES - 1) * S::BM * S::BN * sizeof(float), "add_slices needs it");
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    dim3 grid(pieces(x.p, S::BN), pieces(x.n, S::BM), pieces(x.m, length));
    kernel<<<grid, S::THREADS, bytes>>>(x, length);
    CUDA_CHECK_LAUNCH();
}

template <class S> static Option option(double ps, double lead, double idle) {
    return {launch<S>, S::BM, S::BN, S::BK, ps, lead, idle};
}

static const Option OPTIONS[] = {
    option<Shape<128, 256, 8, 8, 16, 1, 3, 1>>(4.8, 100, 0),
    option<Shape<64, 128, 16, 8, 8, 1, 3, 3>>(5.3, 7, 0.2),
    option<Shape<64, 64, 32, 8, 8, 4, 3, 2>>(5.5, 35, 0.2),
    option<Shape<32, 32, 32, 4, 4, 4, 4, 3>>(9.7, 30, 0.1),
};

// NOLINTNEXTLINE(readability-non-const-parameter): c is written through x
void matmul_fast(const float *a, const float *b, float *c, int n, int m, int p) {
    Product x = {a, b, c, n, m, p};
    carry_out(best_plan(OPTIONS, x), x);
}
