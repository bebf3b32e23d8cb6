/* The inverse of one large symmetric positive-definite matrix, by Cholesky's method alone.
 *
 * Each step of that method finishes some columns V, and takes V·Vᵀ from all that follows them. Give
 * A a border, and stop after n columns. What then follows is the inverse, negated:
 *
 *     | A  I |       | L       ·   |
 *     | I  0 |  -->  | L⁻ᵀ  −A⁻¹ |
 *
 * A column has only n elements below the diagonal that are not zero, so this is n³ flops, as for
 * potrf with potri. But every step is the same large product, however near the end it comes.
 * The times are an H100's, at n = 8192:
 *
 * 1. Strips. One kernel finishes 128 columns, and cuBLAS does the product: 20.0 ms.
 * 2. Panels. A large matrix collects several strips for each product, which runs faster: 16.5 ms.
 * 3. Looking ahead. A second stream finishes the next panel beside this one's product, and the
 *    first one while the border is filled: 15.3 ms.
 * 4. Chunks. gemm is quicker than syrk, so a large triangle is cut into rectangles: 15.0 ms.
 */
#include "cholesky_inverse.h"
#include "cuda_check.h"
#include "library_check.h"

#include <algorithm>
#include <stdint.h>

/* The bordered matrix, by columns as in cuBLAS. A column keeps only `height` rows, from the top of
 * its panel's diagonal block on. */
struct Band {
    float *values;
    int n, panel, chunk, height;

    __host__ __device__ float *at(int row, int col) const {
        return values + (size_t)col * height + row;
    }
};

enum { TILE = 32, FILLERS = 256, EACH = TILE * TILE / FILLERS };

/* A thread fills EACH elements of a column. */
__global__ void border_kernel(const float *__restrict__ a, Band band, int first, int *info) {
    int n = band.n, col = first + blockIdx.x, top = col / band.panel * band.panel;
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        int row = top + (blockIdx.y * EACH + i) * FILLERS + threadIdx.x;
        if (row < min(top + band.height, 2 * n))
            *band.at(row, col) = row < n && col < n ? a[col * n + row] : (float)(row == col + n);
    }
    if (col == 0 && blockIdx.y == 0 && threadIdx.x == 0)
        *info = 0;
}

/* Negates the last corner, and fills the upper triangle from the lower. Going through a tile lets
 * both sides be coalesced. */
__global__ void extract_kernel(Band band, float *__restrict__ inverse) {
    __shared__ float tile[TILE][TILE + 1]; /* the extra column spreads a column over the banks */
    int n = band.n, top = blockIdx.x * TILE, left = blockIdx.y * TILE, lane = threadIdx.x;
    if (top < left)
        return;
    float values[EACH]; /* all are on their way before the first is used */
#pragma unroll
    for (int j = 0; j < EACH; j++) {
        int row = top + lane, col = left + threadIdx.y * EACH + j;
        values[j] = row < n && col <= row ? *band.at(n + row, n + col) : 0.0f;
    }
#pragma unroll
    for (int j = 0; j < EACH; j++)
        tile[lane][threadIdx.y * EACH + j] = -values[j];
    __syncthreads();
    for (int i = threadIdx.y; i < TILE; i += blockDim.y) {
        if (top + lane < n && left + i <= top + lane)
            inverse[(left + i) * n + top + lane] = tile[lane][i];
        if (top + i < n && left + lane < top + i)
            inverse[(top + i) * n + left + lane] = tile[i][lane];
    }
}

/* A block holds the strip's diagonal block and BELOW more rows in its registers. Its threads form a
 * square, and take the rows and the columns in turns, so all stay busy as the work shrinks. */
enum { SIDE = 16, THREADS = SIDE * SIDE, STRIP = 128, TN = STRIP / SIDE };

/* Each column waits for this, and it is quicker than a division. */
static __device__ float rough_reciprocal(float x) {
    float reciprocal;
    asm("rcp.approx.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
    return reciprocal;
}

/* Finishes `width` columns from `first` on. Every block factors the diagonal block for itself,
 * which is quicker than waiting for another to do it. Nothing needs that factor later, so none
 * stores it. */
template <int BELOW>
__global__ void __launch_bounds__(THREADS, BELOW > 64 ? 1 : 2)
    strip_kernel(Band band, int first, int width, int *info) {
    enum { TM = TN + BELOW / SIDE };
    __shared__ float diagonal[STRIP];
    __shared__ __align__(
        16) float columns[2][SIDE][(TM + 3) / 4 * 4 | 4]; /* [k % 2][row % SIDE][row / SIDE] */
    int down = threadIdx.x, across = threadIdx.y;
    int below = width + blockIdx.x * BELOW + down, end = width + band.n;
    float *corner = band.at(first, first);

    /* A narrow strip is padded with the identity. Rows i < j lie above the diagonal. */
    float tile[TM][TN], pivots[TN];
#pragma unroll
    for (int j = 0; j < TN; j++)
#pragma unroll
        for (int i = j; i < TM; i++) {
            int row = i < TN ? i * SIDE + down : below + (i - TN) * SIDE, col = j * SIDE + across;
            bool exists = col < width && row < (i < TN ? width : end);
            tile[i][j] = exists ? corner[col * band.height + row] : (float)(i < TN && row == col);
        }

    /* The diagonal is often far larger than what is taken from it. Summing that apart saves a
     * rounding of the large number at every step. */
    if (down == across)
#pragma unroll
        for (int j = 0; j < TN; j++) {
            diagonal[j * SIDE + down] = tile[j][j];
            tile[j][j] = 0.0f;
        }

    int failed_at = 0;
#pragma unroll
    for (int kj = 0; kj < TN; kj++)
#pragma unroll 2
        for (int owner = 0; owner < SIDE; owner++) {
            auto *column = columns[owner % 2];
            if (across == owner)
#pragma unroll
                for (int i = kj; i < TM; i++)
                    column[down][i] = tile[i][kj];
            __syncthreads(); /* this column is whole, and everyone is done with the one before */

            float pivot = diagonal[kj * SIDE + owner] + column[owner][kj];
            float reciprocal = rough_reciprocal(pivot);
            if (failed_at == 0 && !(pivot > 0.0f)) /* written so that NaN fails too */
                failed_at = first + kj * SIDE + owner + 1;
            if (across == owner)
                pivots[kj] = pivot;
#pragma unroll
            for (int j = kj; j < TN; j++) {
                float multiple = j > kj || across > owner ? column[across][j] * reciprocal : 0.0f;
#pragma unroll
                for (int i = j; i < TM; i++)
                    tile[i][j] -= column[down][i] * multiple;
            }
        }

#pragma unroll
    for (int j = 0; j < TN; j++) {
        float root = sqrtf(pivots[j]);
#pragma unroll
        for (int i = TN; i < TM; i++) {
            int row = below + (i - TN) * SIDE, col = j * SIDE + across;
            if (col < width && row < end)
                corner[col * band.height + row] = tile[i][j] / root;
        }
    }
    if (failed_at > 0 && blockIdx.x == 0 && down == 0 && across == 0 && *info == 0)
        *info = failed_at;
}

template <int BELOW>
static void launch_strip(cudaStream_t stream, Band band, int first, int width, int *info) {
    unsigned blocks = (band.n + BELOW - 1) / BELOW;
    strip_kernel<BELOW><<<blocks, dim3(SIDE, SIDE), 0, stream>>>(band, first, width, info);
    CUDA_CHECK_LAUNCH();
}

enum { MEDIUM = 1400, LARGE = 6000, CHUNK = 2048 };

/* Measured on an H100. cuBLAS's syrk has a slow kernel for a large triangle of little depth. */
static int panel_width(int n) {
    return n < MEDIUM ? STRIP : n < LARGE ? 3 * STRIP : 4 * STRIP;
}

static const float ONE = 1.0f, MINUS_ONE = -1.0f;

/* What `later` is given from now on waits for what `earlier` has been given so far. */
static void order(cudaStream_t earlier, cudaStream_t later, cudaEvent_t event) {
    if (earlier == later)
        return;
    CUDA_CHECK(cudaEventRecord(event, earlier));
    CUDA_CHECK(cudaStreamWaitEvent(later, event, 0));
}

/* Takes the finished columns from `first` up to `next` from `count` columns that start at `left`,
 * in all the rows from `top` on that they reach. */
static void update_columns(cublasHandle_t blas, Band band, int first, int next, int top, int left,
                           int count) {
    int rows = next + band.n - top;
    if (count > 0 && rows > 0)
        CUBLAS_CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, rows, count, next - first,
                                 &MINUS_ONE, band.at(top, first), band.height, band.at(left, first),
                                 band.height, &ONE, band.at(top, left), band.height));
}

/* Takes them from all the columns from `left` on. Each chunk of those is a triangle above a
 * rectangle, and goes to one of two streams, whose last blocks fill each other's gaps. */
static void update_rest(cublasHandle_t blas, cudaStream_t beside, Band band, int first, int next,
                        int left) {
    for (int turn = 0; left < next + band.n; turn++, left += band.chunk) {
        int count = std::min(band.chunk, next + band.n - left);
        CUBLAS_CHECK(cublasSetStream(blas, turn % 2 ? beside : 0));
        update_columns(blas, band, first, next, left + count, left, count);
        CUBLAS_CHECK(cublasSsyrk(blas, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, count, next - first,
                                 &MINUS_ONE, band.at(left, first), band.height, &ONE,
                                 band.at(left, left), band.height));
    }
    CUBLAS_CHECK(cublasSetStream(blas, 0));
}

static void finish_panel(cublasHandle_t blas, cudaStream_t stream, Band band, int first, int end,
                         int *info) {
    for (; first < end; first += STRIP) {
        int width = std::min<int>(STRIP, end - first);
        /* Short blocks end sooner, and tall ones repeat less of each other's work. */
        if (band.n < LARGE)
            launch_strip<32>(stream, band, first, width, info);
        else
            launch_strip<128>(stream, band, first, width, info);
        int next = first + width;
        update_columns(blas, band, first, next, next, next, end - next);
    }
}

static void fill_columns(const float *a, Band band, int first, int end, int *info) {
    dim3 grid(end - first, (band.height - 1) / (EACH * FILLERS) + 1);
    border_kernel<<<grid, FILLERS>>>(a, band, first, info);
    CUDA_CHECK_LAUNCH();
}

/* The blocks of `ahead` go first, since everything waits for its chain of small kernels. */
static void eliminate(cublasHandle_t blas, const float *a, Band band, int *info) {
    int lowest, highest, leading = std::min(band.panel, band.n);
    fill_columns(a, band, 0, leading, info);
    cudaStream_t ahead, beside = 0;
    cudaEvent_t event;
    CUDA_CHECK(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
    CUDA_CHECK(cudaStreamCreateWithPriority(&ahead, cudaStreamNonBlocking, highest));
    if (band.chunk < band.n)
        CUDA_CHECK(cudaStreamCreateWithFlags(&beside, cudaStreamNonBlocking));
    CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    order(0, ahead, event);
    fill_columns(a, band, leading, 2 * band.n, info);
    CUBLAS_CHECK(cublasSetStream(blas, ahead));
    finish_panel(blas, ahead, band, 0, leading, info);
    order(ahead, 0, event);
    for (int first = 0; first < band.n; first += band.panel) {
        int next = std::min(first + band.panel, band.n), end = std::min(next + band.panel, band.n);
        order(0, ahead, event);
        CUBLAS_CHECK(cublasSetStream(blas, ahead));
        update_columns(blas, band, first, next, next, next, end - next);
        finish_panel(blas, ahead, band, next, end, info);
        order(0, beside, event);
        update_rest(blas, beside, band, first, next, end);
        order(beside, 0, event);
        order(ahead, 0, event);
    }
    CUDA_CHECK(cudaEventDestroy(event));
    CUDA_CHECK(cudaStreamDestroy(ahead));
    if (beside)
        CUDA_CHECK(cudaStreamDestroy(beside));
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

static int invert(cublasHandle_t blas, const float *a, float *inverse, int n, int panel,
                  int chunk) {
    Band band = {NULL, n, panel, chunk, (n + TILE - 1) / TILE * TILE + panel};
    size_t count = 2 * (size_t)n * (band.height + 1);
    keep_freed_memory();
    CUDA_CHECK(cudaMallocAsync(&band.values, count * sizeof(float) + sizeof(int), 0));
    int info, *d_info = (int *)&band.values[count];

    eliminate(blas, a, band, d_info);
    unsigned tiles = (n + TILE - 1) / TILE;
    extract_kernel<<<dim3(tiles, tiles), dim3(TILE, TILE / EACH)>>>(band, inverse);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(&info, d_info, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFreeAsync(band.values, 0));
    return info;
}

int spd_inverse_fast(cublasHandle_t blas, cusolverDnHandle_t, const float *a, float *inverse,
                     int n) {
    return invert(blas, a, inverse, n, panel_width(n), n < LARGE ? n : CHUNK);
}
