/* The inverse of one large symmetric positive-definite matrix: A = L·Lᵀ, W = L⁻¹, A⁻¹ = Wᵀ·W.
 *
 * potrf is quick, and stays. What follows it is 2n³/3 flops, which potrs spends 2n³ on, and which
 * potri does in many small steps. Here nearly all of it is a few large matrix products.
 *
 * As in cuBLAS, matrices are stored by columns, and all have n rows.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"

#include <algorithm>
#include <stdint.h>

enum { TILE = 32 };
enum { MIN_PANEL = 256 };
enum { PANELS = 16 }; /* more of them skip more of a triangle's zeros, but make smaller products */

static __host__ __device__ size_t at(int row, int col, int n) {
    return (size_t)col * n + row;
}

/* Copies the lower triangle and clears the rest, so that it can be multiplied as a square. */
__global__ void copy_lower_kernel(const float *from, float *to, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    for (int col = blockIdx.y * TILE; col < min(n, (blockIdx.y + 1) * TILE); col++)
        if (row < n)
            to[at(row, col, n)] = row >= col ? from[at(row, col, n)] : 0.0f;
}

/* A warp inverts each TILE × TILE block on L's diagonal, in place. Lane j finds column j, by
 * forward substitution. */
__global__ void invert_diagonal_kernel(float *l, int n) {
    __shared__ float block[TILE][TILE + 1]; /* the extra column spreads a column over the banks */
    int first = blockIdx.x * TILE, size = min(TILE, n - first), lane = threadIdx.x;
    float *corner = l + at(first, first, n);
    for (int col = 0; col < TILE; col++)
        block[lane][col] = lane < size && col < size ? corner[at(lane, col, n)] : lane == col;
    __syncwarp();

    float column[TILE];
#pragma unroll
    for (int row = 0; row < TILE; row++) {
        float rest = row == lane;
#pragma unroll
        for (int k = 0; k < row; k++)
            rest -= block[row][k] * column[k];
        column[row] = rest / block[row][row];
        if (row < size && lane < size)
            corner[at(row, lane, n)] = column[row];
    }
}

/* Fills the upper triangle from the lower. Going through a tile lets both sides be coalesced. */
__global__ void mirror_kernel(float *x, int n) {
    __shared__ float tile[TILE][TILE + 1];
    int top = blockIdx.x * TILE, left = blockIdx.y * TILE, lane = threadIdx.x;
    if (top < left)
        return;
    for (int i = threadIdx.y; i < TILE; i += blockDim.y)
        if (top + lane < n && left + i < top + lane)
            tile[lane][i] = x[at(top + lane, left + i, n)];
    __syncthreads();
    for (int i = threadIdx.y; i < TILE; i += blockDim.y)
        if (top + i < n && left + lane < top + i)
            x[at(left + lane, top + i, n)] = tile[i][lane];
}

/* C (rows × cols) = sign · A (rows × depth) · B, `count` times, each `step` elements further on. */
typedef struct {
    cublasHandle_t blas;
    int n, count;
    long long step;
} Batch;

static void multiply(Batch batch, float sign, const float *a, const float *b, float *c, int rows,
                     int cols, int depth) {
    const float zero = 0.0f;
    CUBLAS_CHECK(cublasSgemmStridedBatched(batch.blas, CUBLAS_OP_N, CUBLAS_OP_N, rows, cols, depth,
                                           &sign, a, batch.n, batch.step, b, batch.n, batch.step,
                                           &zero, c, batch.n, batch.step, batch.count));
}

static int panel_width(int n) {
    return std::max<int>(MIN_PANEL, n / PANELS / MIN_PANEL * MIN_PANEL);
}

/* Joins two inverted diagonal blocks, of sizes `upper` and `lower`, into one:
 *
 *     | L₁₁  0  |⁻¹   |      W₁₁       0  |
 *     | L₂₁ L₂₂ |   = | −W₂₂·L₂₁·W₁₁  W₂₂ |
 *
 * Both W are triangles, so a panel of a product needs only part of the depth. */
static void join(Batch batch, float *w11, float *scratch, int upper, int lower) {
    int n = batch.n, panel = panel_width(n);
    float *l21 = w11 + at(upper, 0, n), *w22 = w11 + at(upper, upper, n);
    for (int col = 0; col < upper; col += panel)
        multiply(batch, 1.0f, l21 + at(0, col, n), w11 + at(col, col, n), scratch + at(0, col, n),
                 lower, std::min(panel, upper - col), upper - col);
    for (int row = 0; row < lower; row += panel) {
        int rows = std::min(panel, lower - row);
        multiply(batch, -1.0f, w22 + row, scratch, l21 + row, rows, upper, row + rows);
    }
}

/* Turns L into W in place. The inverted blocks on the diagonal double in size with each round. */
static void invert_triangle(cublasHandle_t blas, float *l, float *scratch, int n) {
    invert_diagonal_kernel<<<(n + TILE - 1) / TILE, TILE>>>(l, n);
    CUDA_CHECK_LAUNCH();
    for (int size = TILE; size < n; size *= 2) {
        int pairs = n / (2 * size), left_over = n % (2 * size);
        long long step = (long long)at(2 * size, 2 * size, n);
        if (pairs > 0)
            join(Batch{blas, n, pairs, step}, l, scratch, size, size);
        if (left_over > size)
            join(Batch{blas, n, 1, step}, l + pairs * step, scratch, size, left_over - size);
    }
}

/* X = Wᵀ·W, a panel of rows at a time, and only as far as the diagonal. */
static void multiply_by_transpose(cublasHandle_t blas, const float *w, float *x, int n) {
    const float one = 1.0f, zero = 0.0f;
    int panel = panel_width(n);
    for (int row = 0; row < n; row += panel) {
        int rows = std::min(panel, n - row);
        CUBLAS_CHECK(cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, rows, row + rows, n - row, &one,
                                 w + at(row, row, n), n, w + row, n, &zero, x + row, n));
    }
    unsigned tiles = (n + TILE - 1) / TILE;
    mirror_kernel<<<dim3(tiles, tiles), dim3(TILE, 8)>>>(x, n);
    CUDA_CHECK_LAUNCH();
}

/* Leaves L in the lower triangle of `matrix`, and returns potrf's info. */
static int factor(cusolverDnHandle_t solver, float *matrix, int n) {
    const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
    int work_count, info, *d_info;
    float *work;
    CUSOLVER_CHECK(cusolverDnSpotrf_bufferSize(solver, lower, n, matrix, n, &work_count));
    CUDA_CHECK(cudaMallocAsync(&work, work_count * sizeof(float), 0));
    CUDA_CHECK(cudaMallocAsync(&d_info, sizeof(int), 0));
    CUSOLVER_CHECK(cusolverDnSpotrf(solver, lower, n, matrix, n, work, work_count, d_info));
    CUDA_CHECK(cudaMemcpy(&info, d_info, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFreeAsync(d_info, 0));
    CUDA_CHECK(cudaFreeAsync(work, 0));
    return info;
}

/* Getting memory from the driver can take as long as the inverse, so the pool is to keep it. */
static void keep_freed_memory(void) {
    int device;
    cudaMemPool_t pool;
    uint64_t all = UINT64_MAX;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetMemPool(&pool, device));
    CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &all));
}

int spd_inverse_fast(cublasHandle_t blas, cusolverDnHandle_t solver, const float *a, float *inverse,
                     int n) {
    /* Until the last step, `inverse` serves as scratch. */
    size_t bytes = (size_t)n * n * sizeof(float);
    keep_freed_memory();
    CUDA_CHECK(cudaMemcpyAsync(inverse, a, bytes, cudaMemcpyDeviceToDevice, 0));
    int info = factor(solver, inverse, n);
    if (info != 0)
        return info;

    float *w;
    CUDA_CHECK(cudaMallocAsync(&w, bytes, 0));
    copy_lower_kernel<<<dim3((n + 255) / 256, (n + TILE - 1) / TILE), 256>>>(inverse, w, n);
    CUDA_CHECK_LAUNCH();
    invert_triangle(blas, w, inverse, n);
    multiply_by_transpose(blas, w, inverse, n);
    CUDA_CHECK(cudaFreeAsync(w, 0));
    return 0;
}
