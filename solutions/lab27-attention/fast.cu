/* Fused attention on tensor cores, by mma.sync.
 *
 * A block takes BM queries of one head, and each warp 32 of them. Keys and values come through
 * shared memory in tiles of BN, and the next tile is on its way while this one is used. A warp's
 * scores come out of the first product in just the registers in which the second takes its weights.
 *
 * A result of one mma is 16 × 8. Of it, a lane holds the columns 2·(lane % 4) and the next, in the
 * rows lane / 4 and 8 further down: [0] and [1] in the upper row, [2] and [3] in the lower.
 */
#include "attention.h"
#include "cuda_check.h"

#include <math.h>

enum { WARPS = 4, THREADS = 32 * WARPS, TM = 2, BM = 16 * TM * WARPS };
const unsigned ALL_LANES = 0xFFFFFFFF;

/* Weights are 2^(score − base). The base follows the maximum only once that is this far ahead, so
 * the sums are seldom rescaled; a half holds 2⁸ as well as it holds 1. */
const float LEEWAY = 8;

/* The bytes from one row of a tile to the next. The 16 spare ones keep ldmatrix free of conflicts.
 */
template <int D> constexpr int PITCH = 2 * D + 16;

/* Four 8 × 8 matrices, of which each lane names one row. */
__device__ void load_matrices(unsigned (&to)[4], unsigned row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(row));
}

__device__ void load_transposed(unsigned (&to)[4], unsigned row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(row));
}

/* c += a · b, where a is 16 × 16 and b is 16 × 8. */
__device__ void mma(float (&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__device__ float power_of_two(float x) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

__device__ unsigned two_halves(float low, float high) {
    unsigned both;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(high), "f"(low));
    return both;
}

/* Starts copying ROWS rows of a matrix into a tile, with zeros for those from row n on. */
template <int D, int ROWS>
__device__ void fetch(unsigned tile, const Half *matrix, int first, int n) {
    const int across = D / 8, down = THREADS / across;
    int row = threadIdx.x / across, col = threadIdx.x % across * 8;
    const Half *from = matrix + (first + row) * D + col;
    tile += row * PITCH<D> + 2 * col;
#pragma unroll
    for (int i = 0; i < ROWS; i += down)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(tile + i * PITCH<D>),
                     "l"(from + i * D), "r"(i < n - first - row ? 16 : 0));
}

/* What a lane keeps of its warp's queries: [m] is a band of 16, and [h] the upper or lower row. */
template <int D> struct Rows { float sums[TM][D / 8][4], base[TM][2], total[TM][2]; };

template <int D, int BN>
__device__ void score(float (&scores)[TM][BN / 8][4], unsigned query_row, unsigned key_row) {
#pragma unroll
    for (int x = 0; x < D / 16; x++) {
        unsigned queries[TM][4], keys[4];
#pragma unroll
        for (int m = 0; m < TM; m++)
            load_matrices(queries[m], query_row + 16 * m * PITCH<D> + 32 * x);
#pragma unroll
        for (int j = 0; j < BN / 16; j++) {
            load_matrices(keys, key_row + 16 * j * PITCH<D> + 32 * x);
#pragma unroll
            for (int m = 0; m < TM; m++) {
                mma(scores[m][2 * j], queries[m], keys[0], keys[1]);
                mma(scores[m][2 * j + 1], queries[m], keys[2], keys[3]);
            }
        }
    }
}

template <int BN> __device__ void hide_keys_from(int count, float (&scores)[TM][BN / 8][4]) {
#pragma unroll
    for (int m = 0; m < TM; m++)
#pragma unroll
        for (int j = 0; j < BN / 8; j++)
#pragma unroll
            for (int e = 0; e < 4; e++)
                if (8 * j + (int)threadIdx.x % 4 * 2 + e % 2 >= count)
                    scores[m][j][e] = -INFINITY;
}

template <int D, int BN>
__device__ void raise_bases(Rows<D> &rows, const float (&scores)[TM][BN / 8][4], float scale) {
    float peaks[TM][2];
    bool is_ahead = false;
#pragma unroll
    for (int m = 0; m < TM; m++) {
#pragma unroll
        for (int h = 0; h < 2; h++) {
            float peak = fmaxf(scores[m][0][2 * h], scores[m][0][2 * h + 1]);
#pragma unroll
            for (int j = 1; j < BN / 8; j++)
                peak = fmaxf(peak, fmaxf(scores[m][j][2 * h], scores[m][j][2 * h + 1]));
            peaks[m][h] = peak * scale;
            is_ahead |= peaks[m][h] > rows.base[m][h] + LEEWAY;
        }
    }
    if (!__any_sync(ALL_LANES, is_ahead))
        return;
#pragma unroll
    for (int m = 0; m < TM; m++) {
#pragma unroll
        for (int h = 0; h < 2; h++) {
            float base = fmaxf(peaks[m][h], rows.base[m][h]);
            base = fmaxf(base, __shfl_xor_sync(ALL_LANES, base, 1)); /* four lanes share a row */
            base = fmaxf(base, __shfl_xor_sync(ALL_LANES, base, 2));
            float shrink = power_of_two(rows.base[m][h] - base);
            rows.base[m][h] = base;
            rows.total[m][h] *= shrink;
#pragma unroll
            for (int x = 0; x < D / 8; x++) {
                rows.sums[m][x][2 * h] *= shrink;
                rows.sums[m][x][2 * h + 1] *= shrink;
            }
        }
    }
}

/* Sixteen keys at a time, so that the exponentials of one slice overlap the products of the last.
 */
template <int D, int BN>
__device__ void add_values(Rows<D> &rows, const float (&scores)[TM][BN / 8][4], float scale,
                           unsigned value_row) {
#pragma unroll
    for (int j = 0; j < BN / 16; j++) {
        unsigned weights[TM][4], values[4];
#pragma unroll
        for (int m = 0; m < TM; m++) {
#pragma unroll
            for (int e = 0; e < 4; e++) {
                const float *pair = &scores[m][2 * j + e / 2][e % 2 * 2];
                float low = power_of_two(pair[0] * scale - rows.base[m][e % 2]);
                float high = power_of_two(pair[1] * scale - rows.base[m][e % 2]);
                rows.total[m][e % 2] += low + high;
                weights[m][e] = two_halves(low, high);
            }
        }
#pragma unroll
        for (int x = 0; x < D / 16; x++) {
            load_transposed(values, value_row + 16 * j * PITCH<D> + 32 * x);
#pragma unroll
            for (int m = 0; m < TM; m++) {
                mma(rows.sums[m][2 * x], weights[m], values[0], values[1]);
                mma(rows.sums[m][2 * x + 1], weights[m], values[2], values[3]);
            }
        }
    }
}

template <int D> __device__ void store(const Rows<D> &rows, float *out, int top, int n) {
    int lane = threadIdx.x % 32;
#pragma unroll
    for (int m = 0; m < TM; m++) {
#pragma unroll
        for (int h = 0; h < 2; h++) {
            float total = rows.total[m][h];
            total += __shfl_xor_sync(ALL_LANES, total, 1);
            total += __shfl_xor_sync(ALL_LANES, total, 2);
            float share = 1 / total;
            int row = top + 16 * m + 8 * h + lane / 4;
            if (row >= n)
                continue;
#pragma unroll
            for (int x = 0; x < D / 8; x++)
                *(float2 *)&out[row * D + 8 * x + lane % 4 * 2] =
                    make_float2(rows.sums[m][x][2 * h] * share, rows.sums[m][x][2 * h + 1] * share);
        }
    }
}

template <int D, int BN, int RESIDENT_BLOCKS>
__global__ void __launch_bounds__(THREADS, RESIDENT_BLOCKS)
    flash_kernel(const Half *q, const Half *k, const Half *v, float *out, int n, float scale) {
    extern __shared__ uint4 tiles[]; /* the queries, then two stages of keys and values */
    const int stage_bytes = 2 * BN * PITCH<D>;
    unsigned queries = __cvta_generic_to_shared(tiles);
    unsigned keys = queries + BM * PITCH<D>, values = keys + BN * PITCH<D>;
    int head = blockIdx.y * n * D, lane = threadIdx.x % 32, top = threadIdx.x / 32 * 16 * TM;
    q += head, k += head, v += head, out += head;

    unsigned query_row = queries + (top + lane % 16) * PITCH<D> + lane / 16 * 16;
    unsigned key_row = keys + (lane / 16 * 8 + lane % 8) * PITCH<D> + lane / 8 % 2 * 16;
    unsigned value_row = values + lane % 16 * PITCH<D> + lane / 16 * 16;
    fetch<D, BM>(queries, q, blockIdx.x * BM, n);
    fetch<D, BN>(keys, k, 0, n);
    fetch<D, BN>(values, v, 0, n);

    Rows<D> rows = {};
#pragma unroll
    for (int m = 0; m < TM; m++)
        rows.base[m][0] = rows.base[m][1] = -INFINITY;
    unsigned stage = 0;
    for (int first = 0; first < n; first += BN, stage = stage_bytes - stage) {
        /* This tile has come, and every warp is done with the last, whose place the next takes. */
        asm volatile("cp.async.wait_all;" ::: "memory");
        __syncthreads();
        fetch<D, BN>(keys + stage_bytes - stage, k, first + BN, n);

        float scores[TM][BN / 8][4] = {};
        score<D, BN>(scores, query_row, key_row + stage);
        if (first + BN > n)
            hide_keys_from<BN>(n - first, scores);
        raise_bases<D, BN>(rows, scores, scale);
        fetch<D, BN>(values + stage_bytes - stage, v, first + BN, n);
        add_values<D, BN>(rows, scores, scale, value_row + stage);
    }
    asm volatile("cp.async.wait_all;" ::: "memory");
    store(rows, out, blockIdx.x * BM + top, n);
}

template <int D, int BN, int RESIDENT_BLOCKS>
static void launch(const Half *q, const Half *k, const Half *v, float *out, int heads, int n) {
    auto kernel = flash_kernel<D, BN, RESIDENT_BLOCKS>;
    int bytes = (BM + 4 * BN) * PITCH<D>;
    CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    kernel<<<dim3((n - 1) / BM + 1, heads), THREADS, bytes>>>(q, k, v, out, n, M_LOG2E / sqrt(D));
    CUDA_CHECK_LAUNCH();
}

void attention_fast(const Half *q, const Half *k, const Half *v, float *out, int heads, int n,
                    int d) {
    if (heads == 0 || n == 0)
        return;
    /* The widest tiles whose scores still fit in registers beside the sums. */
    if (d == 64)
        launch<64, 64, 3>(q, k, v, out, heads, n);
    else
        launch<128, 48, 2>(q, k, v, out, heads, n);
}
