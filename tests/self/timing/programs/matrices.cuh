/* Walks along and across a matrix that is stored by rows: transposes, row sums and column sums. */
#include "launch.cuh"

enum { PASS_ROWS = THREADS / WARP, STRIP_ROWS = 64 };

__global__ void transpose_reading_rows(float *to, const float *from, int n) {
    if (THREAD < n && THREAD_Y < n)
        to[THREAD * n + THREAD_Y] = from[THREAD_Y * n + THREAD];
}

__global__ void transpose_writing_rows(float *to, const float *from, int n) {
    if (THREAD < n && THREAD_Y < n)
        to[THREAD_Y * n + THREAD] = from[THREAD * n + THREAD_Y];
}

template <int PADDING> __global__ void transpose_tiles(float *to, const float *from, int n) {
    __shared__ float tile[WARP][WARP + PADDING];
    int x = (int)threadIdx.x, y = (int)threadIdx.y;
    int left = (int)blockIdx.x * WARP, top = (int)blockIdx.y * WARP;
    if (top + y < n && left + x < n)
        tile[y][x] = from[(top + y) * n + left + x];
    __syncthreads();
    if (left + y < n && top + x < n)
        to[(left + y) * n + top + x] = tile[x][y];
}

template <int PADDING> __global__ void transpose_in_passes(float *to, const float *from, int n) {
    __shared__ float tile[WARP][WARP + PADDING];
    int x = (int)threadIdx.x, left = (int)blockIdx.x * WARP, top = (int)blockIdx.y * WARP;
    for (int pass = 0; pass < WARP; pass += PASS_ROWS) {
        int y = pass + (int)threadIdx.y;
        if (top + y < n && left + x < n)
            tile[y][x] = from[(top + y) * n + left + x];
    }
    __syncthreads();
    for (int pass = 0; pass < WARP; pass += PASS_ROWS) {
        int y = pass + (int)threadIdx.y;
        if (left + y < n && top + x < n)
            to[(left + y) * n + top + x] = tile[x][y];
    }
}

__global__ void rows_by_threads(float *sums, const float *matrix, int columns) {
    float sum = 0;
    for (int column = 0; column < columns; column++)
        sum += matrix[THREAD * columns + column];
    sums[THREAD] = sum;
}

__global__ void rows_by_warps(float *sums, const float *matrix, int columns) {
    int row = THREAD / WARP;
    float sum = 0;
    for (int column = LANE; column < columns; column += WARP)
        sum += matrix[row * columns + column];
    sum = warp_sum(sum);
    if (LANE == 0)
        sums[row] = sum;
}

__global__ void rows_by_blocks(float *sums, const float *matrix, int columns) {
    float sum = 0;
    for (int column = (int)threadIdx.x; column < columns; column += THREADS)
        sum += matrix[blockIdx.x * columns + column];
    sum = block_sum(sum);
    if (threadIdx.x == 0)
        sums[blockIdx.x] = sum;
}

__global__ void columns_by_threads(float *sums, const float *matrix, int n) {
    float sum = 0;
    for (int row = 0; row < n; row++)
        sum += matrix[row * n + THREAD];
    sums[THREAD] = sum;
}

__global__ void columns_by_warps(float *sums, const float *matrix, int n) {
    int column = THREAD / WARP;
    float sum = 0;
    for (int row = LANE; row < n; row += WARP)
        sum += matrix[row * n + column];
    sum = warp_sum(sum);
    if (LANE == 0)
        sums[column] = sum;
}

__global__ void columns_in_strips(float *sums, const float *matrix, int n) {
    float sum = 0;
    for (int row = 0; row < STRIP_ROWS; row++)
        sum += matrix[(blockIdx.y * STRIP_ROWS + row) * n + THREAD];
    atomicAdd(&sums[THREAD], sum);
}

typedef void MatrixKernel(float *to, const float *matrix, int columns);

static void run_transposes(const char *name, int n) {
    dim3 square(WARP, WARP), flat(WARP, PASS_ROWS);
    auto launch = [=](const char *version, Set set, MatrixKernel *kernel, dim3 tile, dim3 block) {
        LAUNCH(version, set,
               kernel<<<square_grid(n, tile), block>>>(zeros<float>(n * n), floats(n * n), n));
    };
    job(name);
    launch("reading-rows", FIT, transpose_reading_rows, flat, flat);
    launch("writing-rows", HELD_OUT, transpose_writing_rows, flat, flat);
    launch("tiles", FIT, transpose_tiles<0>, square, square);
    launch("padded-tiles", FIT, transpose_tiles<1>, square, square);
    launch("passes", HELD_OUT, transpose_in_passes<0>, square, flat);
    launch("padded-passes", HELD_OUT, transpose_in_passes<1>, square, flat);
}

static void launch_sums(const char *version, Set set, MatrixKernel *kernel, dim3 grid, int rows,
                        int columns) {
    LAUNCH(version, set,
           kernel<<<grid, THREADS>>>(zeros<float>(rows), floats(rows * columns), columns));
}

static void run_row_sums(const char *name, int rows, int columns) {
    job(name);
    launch_sums("threads", FIT, rows_by_threads, blocks(rows), rows, columns);
    launch_sums("warps", HELD_OUT, rows_by_warps, blocks(rows * WARP), rows, columns);
    launch_sums("blocks", FIT, rows_by_blocks, rows, rows, columns);
}

static void run_matrices(void) {
    run_transposes("transpose-4096", sized(4096, 64));
    run_transposes("transpose-1500", sized(1500, 45));
    run_row_sums("row-sums-4096x4096", sized(4096, THREADS), sized(4096, 300));
    run_row_sums("row-sums-128Kx64", sized(128 * K, THREADS), 64);

    job("column-sums-4096x4096");
    int n = sized(4096, THREADS);
    launch_sums("threads", HELD_OUT, columns_by_threads, blocks(n), n, n);
    launch_sums("warps", FIT, columns_by_warps, blocks(n * WARP), n, n);
    launch_sums("strips", HELD_OUT, columns_in_strips, dim3(blocks(n), n / STRIP_ROWS), n, n);
}
