/* Rung 5: double buffering.
 *
 * In warps.cu a block stands still while its tiles load. A load stops a thread only when its value
 * is needed, so here the next tiles are fetched into registers before these are multiplied. They go
 * into a second buffer, which nobody is reading, so one barrier a phase is enough.
 */
#include "cuda_check.h"
#include "matmul.h"

enum { BM = 128, BN = 128, BK = 16, TM = 8, TN = 8, THREADS = BM / TM * (BN / TN) };
enum { RUN = 4 }; /* floats in a float4 */

/* A warp is 4 × 8 threads, and owns WM × WN elements. */
enum { WARP = 32, LANES_DOWN = 4, LANES_ACROSS = 8, WM = LANES_DOWN * TM, WN = LANES_ACROSS * TN };

struct alignas(float4) Tiles {
    float a[BK][BM + RUN]; /* transposed; the padding spreads a column over the banks */
    float b[BK][BN];
};

/* Since 4 divides the row's length, a run lies wholly inside the matrix or wholly outside. */
static __device__ float4 run_at(const float *matrix, int rows, int cols, int row, int col) {
    return row < rows && col < cols ? *(const float4 *)&matrix[row * cols + col] : float4{};
}

/* A thread's share of two tiles, on its way from global memory. */
enum { TURNS = BM * BK / (THREADS * RUN) };
static_assert(BM == BN, "both tiles take the same number of turns");
typedef struct {
    float4 a[TURNS], b[TURNS];
} Share;

static __device__ Share fetch(const float *a, const float *b, int n, int m, int p, int start) {
    Share share;
#pragma unroll
    for (int turn = 0; turn < TURNS; turn++) {
        unsigned at = (turn * THREADS + threadIdx.x) * RUN;
        share.a[turn] = run_at(a, n, m, blockIdx.y * BM + at / BK, start + at % BK);
        share.b[turn] = run_at(b, m, p, start + at / BN, blockIdx.x * BN + at % BN);
    }
    return share;
}

static __device__ void deliver(Tiles *tiles, const Share &share) {
#pragma unroll
    for (int turn = 0; turn < TURNS; turn++) {
        unsigned at = (turn * THREADS + threadIdx.x) * RUN, row = at / BK, k = at % BK;
        tiles->a[k][row] = share.a[turn].x, tiles->a[k + 1][row] = share.a[turn].y;
        tiles->a[k + 2][row] = share.a[turn].z, tiles->a[k + 3][row] = share.a[turn].w;
        *(float4 *)&tiles->b[at / BN][at % BN] = share.b[turn];
    }
}

/* How far a thread's i-th row or column is from its first: its runs alternate with those of the
 * other `lanes`. */
static __device__ int offset_of(int i, int lanes) {
    return i / RUN * RUN * lanes + i % RUN;
}

template <int COUNT>
static __device__ void read_runs(float (&to)[COUNT], const float *first, int lanes) {
#pragma unroll
    for (int i = 0; i < COUNT; i += RUN) {
        float4 run = *(const float4 *)&first[offset_of(i, lanes)];
        to[i] = run.x, to[i + 1] = run.y, to[i + 2] = run.z, to[i + 3] = run.w;
    }
}

static __device__ void multiply_tiles(float (&sums)[TM][TN], const Tiles *tiles, int row, int col) {
#pragma unroll
    for (int k = 0; k < BK; k++) {
        float of_a[TM], of_b[TN];
        read_runs(of_a, &tiles->a[k][row], LANES_DOWN);
        read_runs(of_b, &tiles->b[k][col], LANES_ACROSS);
#pragma unroll
        for (int i = 0; i < TM * TN; i++)
            sums[i / TN][i % TN] += of_a[i / TN] * of_b[i % TN];
    }
}

__global__ void __launch_bounds__(THREADS, 2)
    buffered_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ Tiles tiles[2];
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    int row = warp / (BN / WN) * WM + lane / LANES_ACROSS * RUN;
    int col = warp % (BN / WN) * WN + lane % LANES_ACROSS * RUN;

    float sums[TM][TN] = {};
    Share share = fetch(a, b, n, m, p, 0);
    for (int start = 0, current = 0; start < m; start += BK, current ^= 1) {
        deliver(&tiles[current], share);
        __syncthreads(); /* these tiles are whole, and everyone is done with the others */
        share = fetch(a, b, n, m, p, start + BK); /* past the end it is zeros, and loads nothing */
        multiply_tiles(sums, &tiles[current], row, col);
    }

#pragma unroll
    for (int i = 0; i < TM; i++)
#pragma unroll
        for (int j = 0; j < TN; j += RUN) {
            int c_row = blockIdx.y * BM + row + offset_of(i, LANES_DOWN);
            int c_col = blockIdx.x * BN + col + offset_of(j, LANES_ACROSS);
            if (c_row < n && c_col < p)
                *(float4 *)&c[c_row * p + c_col] = {sums[i][j], sums[i][j + 1], sums[i][j + 2],
                                                    sums[i][j + 3]};
        }
}

void matmul_buffered(const float *a, const float *b, float *c, int n, int m, int p) {
    dim3 grid((p + BN - 1) / BN, (n + BM - 1) / BM);
    buffered_kernel<<<grid, THREADS>>>(a, b, c, n, m, p);
    CUDA_CHECK_LAUNCH();
}
