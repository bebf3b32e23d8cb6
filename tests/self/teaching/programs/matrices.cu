/* Products on the tensor cores, as courses write them. The elements are small whole numbers, so
 * every sum is exact. */
#include "cases.h"

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda;

enum { WARP = 32, SIDE = 32 };

static __host__ __device__ int a_at(int row, int k) {
    return (3 * row + k) % 7 - 3;
}

static __host__ __device__ int b_at(int k, int column) {
    return (k + 5 * column) % 9 - 4;
}

template <class Sum> static void expect_product(const Sum *c, int rows, int terms, int columns) {
    int wrong = 0;
    for (int i = 0; i < rows * columns; i++) {
        int sum = 0;
        for (int k = 0; k < terms; k++)
            sum += a_at(i / columns, k) * b_at(k, i % columns);
        wrong += (float)c[i] != (float)sum;
    }
    EXPECT(wrong == 0);
}

/* A warp for each tile of C. A is stored by rows, and B by columns. */
template <int M, int N, int K, class Precision, class Factor, class Sum>
static __global__ void multiply_tiles(const Factor *a, const Factor *b, Sum *c) {
    wmma::fragment<wmma::matrix_a, M, N, K, Precision, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, M, N, K, Precision, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> sums;
    unsigned row = blockIdx.x * M, column = threadIdx.y * N;
    wmma::fill_fragment(sums, 0);
    for (int k = 0; k < SIDE; k += K) {
        wmma::load_matrix_sync(left, a + row * SIDE + k, SIDE);
        wmma::load_matrix_sync(right, b + column * SIDE + k, SIDE);
        wmma::mma_sync(sums, left, right, sums);
    }
    wmma::store_matrix_sync(c + row * SIDE + column, sums, SIDE, wmma::mem_row_major);
}

template <int M, int N, int K, class Factor, class Sum, class Precision = Factor>
static void try_tiles(void) {
    Buffer<Factor> a(SIDE * SIDE), b(SIDE * SIDE);
    DeviceArray<Sum> c(SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        a.at[i] = (Factor)(float)a_at(i / SIDE, i % SIDE);
        b.at[i] = (Factor)(float)b_at(i % SIDE, i / SIDE);
    }
    multiply_tiles<M, N, K, Precision><<<SIDE / M, dim3(WARP, SIDE / N)>>>(a.at, b.at, c.at);
    expect_product(c.fetch(), SIDE, SIDE, SIDE);
}

CASE(every_type) {
    try_tiles<16, 16, 16, half, float>();
    try_tiles<32, 8, 16, half, half>();
    try_tiles<8, 32, 16, nv_bfloat16, float>();
    try_tiles<16, 16, 16, signed char, int>();
    try_tiles<16, 16, 8, float, float, wmma::precision::tf32>();
    try_tiles<8, 8, 4, double, double>();
}

/* Only some rows of A are ever written, and only those of C are used. The lanes fill and empty the
 * tiles with no barrier but that of the wmma calls. */
static __global__ void multiply_some_rows(float *c, int rows) {
    __shared__ __align__(32) half a[16][16], b[16][16];
    __shared__ __align__(32) float product[16][16];
    for (int i = (int)threadIdx.x; i < 256; i += WARP) {
        if (i / 16 < rows)
            a[i / 16][i % 16] = a_at(i / 16, i % 16);
        b[i / 16][i % 16] = b_at(i / 16, i % 16);
    }
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0);
    wmma::load_matrix_sync(left, a[0], 16);
    wmma::load_matrix_sync(right, b[0], 16);
    for (int twice = 0; twice < 2; twice++)
        wmma::mma_sync(sums, left, right, sums);
    for (float &sum : sums.x)
        sum /= 2;
    wmma::store_matrix_sync(product[0], sums, 16, wmma::mem_row_major);
    for (int i = (int)threadIdx.x; i < rows * 16; i += WARP)
        c[i] = product[i / 16][i % 16];
}

CASE(ragged_edge) {
    DeviceArray<float> c(5 * 16);
    multiply_some_rows<<<1, WARP>>>(c.at, 5);
    expect_product(c.fetch(), 5, 16, 16);
}

/* For B, only the first 16 lanes' addresses count. */
static __global__ void multiply_by_hand(float *c) {
    __shared__ __align__(16) half a[16][16], b[16][8];
    int lane = (int)threadIdx.x;
    for (int i = 0; i < 8; i++) {
        a[lane / 2][lane % 2 * 8 + i] = a_at(lane / 2, lane % 2 * 8 + i);
        if (lane < 16)
            b[lane][i] = b_at(lane, i);
    }
    __syncwarp();
    unsigned left[4], right[2];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(left[0]), "=r"(left[1]), "=r"(left[2]), "=r"(left[3])
                 : "r"((unsigned)__cvta_generic_to_shared(&a[lane % 16][lane / 16 * 8])));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
                 : "=r"(right[0]), "=r"(right[1])
                 : "l"(b[0] + 8 * lane));
    float sums[4];
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {0f00000000, 0f00000000, 0f00000000, 0f00000000};"
        : "=f"(sums[0]), "=f"(sums[1]), "=f"(sums[2]), "=f"(sums[3])
        : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
    for (int i = 0; i < 4; i++)
        c[(lane / 4 + i / 2 * 8) * 8 + lane % 4 * 2 + i % 2] = sums[i];
}

CASE(inline_instructions) {
    DeviceArray<float> c(16 * 8);
    multiply_by_hand<<<1, WARP>>>(c.at);
    expect_product(c.fetch(), 16, 16, 8);
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
