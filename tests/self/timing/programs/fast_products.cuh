/* Products of square matrices as the fast ones are written: wide tiles in registers, loads ahead of
 * their use, and tensor cores. The side is a multiple of every tile's. */
#include "launch.cuh"

#include <cuda_pipeline.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

enum { FRAGMENT = 16 };
typedef wmma::fragment<wmma::matrix_a, FRAGMENT, FRAGMENT, FRAGMENT, half, wmma::row_major> Left;
typedef wmma::fragment<wmma::matrix_b, FRAGMENT, FRAGMENT, FRAGMENT, half, wmma::row_major> Right;
typedef wmma::fragment<wmma::accumulator, FRAGMENT, FRAGMENT, FRAGMENT, float> Sums;

#define FOUR(x) (*(float4 *)&(x))

/* 8 x 8 results for each thread. With LEAST_BLOCKS of 3 they do not fit its registers. */
template <int LEAST_BLOCKS>
__global__ void __launch_bounds__(THREADS, LEAST_BLOCKS)
    multiply_vectors(float *c, const float *a, const float *b, int n) {
    enum { BN = 128, BK = 8, TM = 8 };
    __shared__ __align__(16) float a_tile[BK][BN], b_tile[BK][BN];
    int own = (int)threadIdx.x, x = own % 16 * TM, y = own / 16 * TM;
    int top = (int)blockIdx.y * BN, left = (int)blockIdx.x * BN;
    float sums[TM][TM] = {};
    for (int start = 0; start < n; start += BK) {
        float4 four = FOUR(a[(top + own / 2) * n + start + own % 2 * 4]);
        for (int i = 0; i < 4; i++)
            a_tile[own % 2 * 4 + i][own / 2] = (&four.x)[i];
        FOUR(b_tile[own / 32][own % 32 * 4]) =
            FOUR(b[(start + own / 32) * n + left + own % 32 * 4]);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < BK; k++)
            for (int i = 0; i < TM; i++)
                for (int j = 0; j < TM; j++)
                    sums[i][j] += a_tile[k][y + i] * b_tile[k][x + j];
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < TM; i++)
        for (int j = 0; j < TM; j += 4)
            FOUR(c[(top + y + i) * n + left + x + j]) =
                make_float4(sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]);
}

/* PARTS x PARTS squares of 4 x 4 for each thread. The next tiles travel while these are used. */
template <int PARTS>
__global__ void __launch_bounds__(THREADS, 2)
    multiply_ahead(float *c, const float *a, const float *b, int n) {
    enum { BN = 64 * PARTS, BK = 16 / PARTS, TM = 4 * PARTS };
    __shared__ __align__(16) float a_tiles[2][BK][BN + 4], b_tiles[2][BK][BN];
    int own = (int)threadIdx.x, x = own % 16 * 4, y = own / 16 * 4;
    int top = (int)blockIdx.y * BN, left = (int)blockIdx.x * BN;
    int a_row = own / (BK / 4), a_k = own % (BK / 4) * 4, b_k = own / (BN / 4),
        b_column = own % (BN / 4) * 4;
    float sums[TM][TM] = {};
    float4 next_a = FOUR(a[(top + a_row) * n + a_k]), next_b = FOUR(b[b_k * n + left + b_column]);
    for (int start = BK, side = 0; start <= n; start += BK, side ^= 1) {
        for (int i = 0; i < 4; i++)
            a_tiles[side][a_k + i][a_row] = (&next_a.x)[i];
        FOUR(b_tiles[side][b_k][b_column]) = next_b;
        __syncthreads();
        if (start < n) {
            next_a = FOUR(a[(top + a_row) * n + start + a_k]);
            next_b = FOUR(b[(start + b_k) * n + left + b_column]);
        }
#pragma unroll
        for (int k = 0; k < BK; k++) {
            float4 column[PARTS], row[PARTS];
            for (int part = 0; part < PARTS; part++) {
                column[part] = FOUR(a_tiles[side][k][y + 64 * part]);
                row[part] = FOUR(b_tiles[side][k][x + 64 * part]);
            }
            for (int i = 0; i < TM; i++)
                for (int j = 0; j < TM; j++)
                    sums[i][j] += (&column[i / 4].x)[i % 4] * (&row[j / 4].x)[j % 4];
        }
    }
#pragma unroll
    for (int i = 0; i < TM; i++)
        for (int j = 0; j < TM; j += 4)
            FOUR(c[(top + y + i % 4 + i / 4 * 64) * n + left + x + j * 16]) =
                make_float4(sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]);
}

/* A warp makes one fragment, straight from global memory. */
__global__ void multiply_fragments(float *c, const half *a, const half *b, int n) {
    int warp = (int)threadIdx.x / WARP;
    int top = ((int)blockIdx.y * 2 + warp / 2) * FRAGMENT,
        left = ((int)blockIdx.x * 2 + warp % 2) * FRAGMENT;
    Sums sums;
    wmma::fill_fragment(sums, 0);
    for (int k = 0; k < n; k += FRAGMENT) {
        Left one;
        Right other;
        wmma::load_matrix_sync(one, &a[top * n + k], n);
        wmma::load_matrix_sync(other, &b[k * n + left], n);
        wmma::mma_sync(sums, one, other, sums);
    }
    wmma::store_matrix_sync(&c[top * n + left], sums, n, wmma::mem_row_major);
}

/* Eight warps share tiles of halves, and each makes ROWS x 2 fragments. */
template <int ROWS, int PADDING> struct HalfTiles {
    enum { BM = 2 * ROWS * FRAGMENT, BN = 128, BK = 32, PIECE = 8 };
    __align__(32) half a[BM][BK + PADDING], b[BK][BN + PADDING];

    static __device__ int warp_top(void) {
        return (int)threadIdx.x / WARP / 4 * ROWS * FRAGMENT;
    }

    static __device__ int warp_left(void) {
        return (int)threadIdx.x / WARP % 4 * 2 * FRAGMENT;
    }

    template <typename Move>
    __device__ void fill(const half *all_a, const half *all_b, int n, int start, Move move) {
        for (int done = 0; done < BM * BK; done += THREADS * PIECE) {
            unsigned i = done + threadIdx.x * PIECE;
            move(&a[i / BK][i % BK], &all_a[(blockIdx.y * BM + i / BK) * n + start + i % BK]);
        }
        for (int done = 0; done < BK * BN; done += THREADS * PIECE) {
            unsigned i = done + threadIdx.x * PIECE;
            move(&b[i / BN][i % BN], &all_b[(start + i / BN) * n + blockIdx.x * BN + i % BN]);
        }
    }

    __device__ void multiply(Sums (&sums)[ROWS * 2]) const {
#pragma unroll
        for (int k = 0; k < BK; k += FRAGMENT) {
            Right others[2];
            for (int j = 0; j < 2; j++)
                wmma::load_matrix_sync(others[j], &b[k][warp_left() + j * FRAGMENT], BN + PADDING);
            for (int i = 0; i < ROWS; i++) {
                Left one;
                wmma::load_matrix_sync(one, &a[warp_top() + i * FRAGMENT][k], BK + PADDING);
                for (int j = 0; j < 2; j++)
                    wmma::mma_sync(sums[i * 2 + j], one, others[j], sums[i * 2 + j]);
            }
        }
    }

    static __device__ void store(float *c, int n, const Sums (&sums)[ROWS * 2]) {
        float *corner = &c[(blockIdx.y * BM + warp_top()) * n + blockIdx.x * BN + warp_left()];
#pragma unroll
        for (int i = 0; i < ROWS * 2; i++)
            wmma::store_matrix_sync(&corner[(i / 2 * n + i % 2) * FRAGMENT], sums[i], n,
                                    wmma::mem_row_major);
    }
};

template <int ROWS, int PADDING>
__global__ void multiply_halves(float *c, const half *a, const half *b, int n) {
    __shared__ HalfTiles<ROWS, PADDING> tiles;
    Sums sums[ROWS * 2] = {};
    for (int start = 0; start < n; start += tiles.BK) {
        tiles.fill(a, b, n, start, [](half *to, const half *from) { FOUR(*to) = FOUR(*from); });
        __syncthreads();
        tiles.multiply(sums);
        __syncthreads();
    }
    tiles.store(c, n, sums);
}

template <int ROWS, int PADDING>
__global__ void multiply_halves_ahead(float *c, const half *a, const half *b, int n) {
    __shared__ HalfTiles<ROWS, PADDING> tiles[2];
    Sums sums[ROWS * 2] = {};
    auto move = [](half *to, const half *from) {
        __pipeline_memcpy_async(to, from, sizeof(float4));
    };
    tiles[0].fill(a, b, n, 0, move);
    for (int start = tiles->BK, side = 0; start <= n; start += tiles->BK, side ^= 1) {
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
        if (start < n)
            tiles[side ^ 1].fill(a, b, n, start, move);
        tiles[side].multiply(sums);
    }
    tiles->store(c, n, sums);
}

template <typename T> static T *factors(int n) {
    return reals<T>(n);
}

template <> half *factors<half>(int n) {
    enum { ONE_HALF = 0x3800, FRACTIONS = 1024 };
    return (half *)tabulated<short>(n, [](int i) { return ONE_HALF + drawn(i, FRACTIONS); });
}

template <typename T>
static void launch_tiles(const char *version, Set set,
                         void (*kernel)(float *, const T *, const T *, int), dim3 tile,
                         int recorded_side, int threads = THREADS) {
    int n = sized(recorded_side, (int)tile.x);
    LAUNCH(version, set,
           kernel<<<square_grid(n, tile), threads>>>(zeros<float>(n * n), factors<T>(n * n),
                                                     factors<T>(n * n), n));
}

static void run_fast_products(void) {
    dim3 large(128, 128), low(128, 64);
    for (int n = 512; n <= 2048; n *= 4) {
        job(n == 512 ? "fast-matmul-512" : "fast-matmul-2048");
        launch_tiles("vectors", FIT, multiply_vectors<2>, large, n);
        launch_tiles("spilling", FIT, multiply_vectors<3>, large, n);
        launch_tiles("ahead-4x4", FRESH, multiply_ahead<1>, dim3(64, 64), n);
        launch_tiles("ahead-8x8", FRESH, multiply_ahead<2>, large, n);
        launch_tiles("fragments", FRESH, multiply_fragments, dim3(32, 32), n, 4 * WARP);
        launch_tiles("halves", FIT, multiply_halves<4, 0>, large, n);
        launch_tiles("halves-padded", FIT, multiply_halves<4, 8>, large, n);
        launch_tiles("halves-ahead", FRESH, multiply_halves_ahead<4, 8>, large, n);
        launch_tiles("halves-ahead-low", FRESH, multiply_halves_ahead<2, 0>, low, n);
    }
}
