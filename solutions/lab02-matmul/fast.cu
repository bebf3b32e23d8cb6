/* C (n×p) = A (n×m) · B (m×p) in float, at the speed of cuBLAS.
 *
 * tiled.cu reads two floats from shared memory for each multiply-add, and stands still while a tile
 * loads. Three changes leave the float units with little to wait for:
 *
 * 1. Register tiles. A thread owns 8 × 8 elements of C, so 16 floats feed 64 multiply-adds.
 * 2. Wide loads. A's tile is stored transposed, so those 16 floats are four float4s.
 * 3. Overlap. The next tiles are copied in the background, and the floats for k + 1 are loaded
 *    while those for k are multiplied.
 */
#include "cuda_check.h"
#include "matmul.h"

#include <cuda_pipeline_primitives.h>
#include <stdint.h>

enum { DEPTH = 16 }; /* a tile's length along m */

/* A block's threads form a square, and each owns ROWS × COLS elements. ROWS is 8 or 4. */
enum { SIDE = 16, THREADS = SIDE * SIDE, COLS = 8, TILE_COLS = SIDE * COLS };

/* A warp is 4 × 8 of those threads. A thread's rows and columns come in runs of four, which
 * alternate with its neighbours' runs, so that a warp's float4s lie side by side in the banks. */
enum { WARP = 32, LANES_DOWN = 4, LANES_ACROSS = 8, RUN = 4 };

template <int ROWS> struct alignas(float4) Stage {
    float a[DEPTH][SIDE * ROWS + RUN]; /* the padding spreads a column over the banks */
    float b[DEPTH][TILE_COLS];
};

typedef struct {
    const float *a, *b;
    int n, m, p;
    int top, left; /* of the block's tile of C */
} Operands;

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
 * - The partial tile along m comes first: it begins before 0, and `missing` of its k are zeros. */
template <int ROWS, int WIDTH>
static __device__ void start_tiles(Stage<ROWS> *stage, Operands x, int start, int missing) {
    enum { A_ACROSS = 8, B_ACROSS = TILE_COLS / WIDTH }; /* threads along a row of each matrix */
#pragma unroll
    for (int i = 0; i < SIDE * ROWS; i += THREADS / A_ACROSS) {
        int row = i + threadIdx.x / A_ACROSS, k = threadIdx.x % A_ACROSS;
        const float *from = x.a + (min(x.top + row, x.n - 1) * x.m + k + start);
#pragma unroll
        for (int j = 0; j < DEPTH; j += A_ACROSS)
            start_copy<1>(&stage->a[k + j][row], from + j, k + j >= missing);
    }
    int k = threadIdx.x / B_ACROSS, col = threadIdx.x % B_ACROSS * WIDTH;
    const float *from = x.b + ((start + k) * x.p + min(x.left + col, x.p - WIDTH));
#pragma unroll
    for (int j = 0; j < DEPTH; j += THREADS / B_ACROSS)
        start_copy<WIDTH>(&stage->b[k + j][col], from + j * x.p, k + j >= missing);
}

/* How far a thread's i-th row or column is from its first. */
static __device__ int offset_of(int i, int lanes) {
    return i / RUN * RUN * lanes + i % RUN;
}

template <int COUNT>
static __device__ void load_runs(float (&to)[COUNT], const float *first, int lanes) {
#pragma unroll
    for (int i = 0; i < COUNT; i += RUN) {
        float4 run = *(const float4 *)(first + offset_of(i, lanes));
        to[i] = run.x, to[i + 1] = run.y, to[i + 2] = run.z, to[i + 3] = run.w;
    }
}

/* Going down one column and up the next, each multiply-add shares an operand with the one before,
 * which saves reading its register again. */
template <int ROWS>
static __device__ void add_outer_product(float (&sums)[ROWS][COLS], const float (&a)[ROWS],
                                         const float (&b)[COLS]) {
#pragma unroll
    for (int j = 0; j < COLS; j++)
#pragma unroll
        for (int step = 0; step < ROWS; step++) {
            int i = j % 2 == 0 ? step : ROWS - 1 - step;
            sums[i][j] += a[i] * b[j];
        }
}

/* The bounds hold a thread to 128 registers, so that one block computes while another waits. */
template <int ROWS, int WIDTH>
__global__ void __launch_bounds__(THREADS, 2)
    fast_kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ Stage<ROWS> stages[2]; /* one is multiplied while the other is filled */
    Operands x = {a, b, n, m, p, (int)blockIdx.y * SIDE * ROWS, (int)blockIdx.x * TILE_COLS};
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    int row = warp / (SIDE / LANES_ACROSS) * LANES_DOWN * ROWS + lane / LANES_ACROSS * RUN;
    int col = warp % (SIDE / LANES_ACROSS) * LANES_ACROSS * COLS + lane % LANES_ACROSS * RUN;

    int missing = (DEPTH - m % DEPTH) % DEPTH;
    start_tiles<ROWS, WIDTH>(&stages[0], x, -missing, missing);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();

    float sums[ROWS][COLS] = {}, of_a[2][ROWS], of_b[2][COLS];
    int current = 0;
    load_runs(of_a[0], &stages[0].a[0][row], LANES_DOWN);
    load_runs(of_b[0], &stages[0].b[0][col], LANES_ACROSS);
#pragma unroll 1
    for (int start = -missing; start < m; start += DEPTH) {
#pragma unroll
        for (int k = 0; k < DEPTH; k++) {
            int next = (k + 1) % DEPTH;
            if (next == 0) {
                __pipeline_wait_prior(0);
                __syncthreads(); /* the next stage is whole, and everyone is done with this one */
                current ^= 1;
            }
            load_runs(of_a[next % 2], &stages[current].a[next][row], LANES_DOWN);
            load_runs(of_b[next % 2], &stages[current].b[next][col], LANES_ACROSS);
            if (k == 0) {
                if (start + DEPTH < m)
                    start_tiles<ROWS, WIDTH>(&stages[current ^ 1], x, start + DEPTH, 0);
                __pipeline_commit();
            }
            add_outer_product(sums, of_a[k % 2], of_b[k % 2]);
        }
    }

#pragma unroll
    for (int i = 0; i < ROWS; i++)
#pragma unroll
        for (int j = 0; j < COLS; j++) {
            int c_row = x.top + row + offset_of(i, LANES_DOWN);
            int c_col = x.left + col + offset_of(j, LANES_ACROSS);
            if (c_row < n && c_col < p)
                c[c_row * p + c_col] = sums[i][j]; /* an index is below 2³⁰, so an int will do */
        }
}

static dim3 grid_for(int rows_per_thread, int n, int p) {
    return dim3((p - 1) / TILE_COLS + 1, (n - 1) / (SIDE * rows_per_thread) + 1);
}

template <int ROWS>
static void launch(const float *a, const float *b, float *c, int n, int m, int p) {
    /* B is copied 16 bytes at a time if each of its rows starts at a multiple of 16. */
    bool is_aligned = (uintptr_t)b % sizeof(float4) == 0 && p % 4 == 0;
    auto kernel = is_aligned ? fast_kernel<ROWS, 4> : fast_kernel<ROWS, 1>;
    kernel<<<grid_for(ROWS, n, p), THREADS>>>(a, b, c, n, m, p);
    CUDA_CHECK_LAUNCH();
}

void matmul_fast(const float *a, const float *b, float *c, int n, int m, int p) {
    int device, processors;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));

    /* The busiest multiprocessor sets the time. Tiles of half the height share a small product out
     * more evenly, but each takes about 0.6 of a whole one's time. */
    dim3 whole = grid_for(8, n, p), half = grid_for(4, n, p);
    unsigned whole_rounds = (whole.x * whole.y - 1) / processors + 1;
    unsigned half_rounds = (half.x * half.y - 1) / processors + 1;
    if (0.6 * half_rounds < whole_rounds)
        launch<4>(a, b, c, n, m, p);
    else
        launch<8>(a, b, c, n, m, p);
}
