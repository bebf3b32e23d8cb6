/* Work that the simulator puts off, or does once for all blocks, must still miss nothing. */
#include "scenarios.h"

#include <mma.h>

enum { LANES = 32, THREADS = 4 * LANES };

#define INDEX (BLOCK * (int)blockDim.x + ME)

/* Rows of global memory wait in a queue until something else touches their array. */

KERNEL(late_write_into_rows_read, 5, THREADS) {
    if (BLOCK < 4)
        fresh[INDEX] = cell[INDEX];
    else if (ME == 0)
        cell[3 * THREADS - 1] = 1; // late_write_into_rows_read: global-race
}

KERNEL(late_write_beside_rows_read, 5, THREADS) {
    if (BLOCK < 4)
        fresh[INDEX] = cell[INDEX];
    else if (ME == 0)
        cell[4 * THREADS] = 1;
}

KERNEL(late_row_over_rows_written, 5, THREADS) {
    cell[INDEX % (4 * THREADS)] = BLOCK + 1; // late_row_over_rows_written: global-race
}

KERNEL(rows_written_backwards, 5, THREADS) {
    cell[(4 - BLOCK) * THREADS + ME] = BLOCK + 1;
}

KERNEL(wide_rows_overlap, 2, LANES) {
    int4 *row = (int4 *)cell + (LANES - 1) * BLOCK;
    row[ME] = make_int4(0, 0, 0, BLOCK + 1); // wide_rows_overlap: global-race
}

KERNEL(row_of_another_warp, 1, THREADS) {
    cell[ME] = ME + 1; // row_of_another_warp: global-race
    fresh[ME] = cell[(ME + LANES) % THREADS];
}

KERNEL(row_of_another_warp_after_a_barrier, 4, THREADS) {
    cell[INDEX] = INDEX + 1;
    __syncthreads();
    int other = BLOCK * THREADS + (ME + LANES) % THREADS;
    assert(cell[other] == other + 1);
}

KERNEL(copy_rows, 4, THREADS) {
    fresh[INDEX] = cell[INDEX];
}

SCENARIO(rows_of_an_earlier_launch) {
    copy_rows<<<4, THREADS>>>(zeros, garbage);
    copy_rows<<<3, THREADS>>>(garbage + LANES, zeros + 1);
    copy_rows<<<4, THREADS>>>(zeros + 2, garbage + 3);
}

/* Shared loads are not looked at where no shared store lies between the same barriers. */

template <bool ends_in_barrier> static __device__ int pass_around(int rounds) {
    __shared__ int ring[THREADS];
    int value = ME;
    for (int round = 0; round < rounds; round++) {
        ring[ME] = value; // store_across_the_back_edge: shared-race
        __syncthreads();
        value = ring[(ME + LANES) % THREADS];
        if (ends_in_barrier)
            __syncthreads();
    }
    return value;
}

KERNEL(loads_between_barriers, 2, THREADS) {
    assert(pass_around<true>(cell[0] + 3) == (ME + 3 * LANES) % THREADS);
}

KERNEL(store_across_the_back_edge, 1, THREADS) {
    fresh[ME] = pass_around<false>(cell[0] + 2);
}

static __device__ __noinline__ void put(int *where, int value) {
    *where = value; // store_in_a_function: shared-race
}

KERNEL(store_in_a_function, 1, THREADS) {
    __shared__ int tile[THREADS];
    tile[ME] = 0;
    __syncthreads();
    fresh[ME] = tile[ME];
    if (ME == THREADS - 1)
        put(&tile[0], 1);
}

/* What is the same in every block is computed once, and nothing else is. */

KERNEL(a_start_that_is_added_to, 3, THREADS) {
    int sum = ME * (int)blockDim.x;
    for (int i = 0; i <= BLOCK + cell[0]; i++)
        sum += cell[i] + 1;
    assert(sum == ME * THREADS + BLOCK + 1);
}

__global__ void expect_multiples(int *cell, int factor) {
    cell[INDEX] = ME * factor + (int)gridDim.x;
}

SCENARIO(arguments_of_each_launch) {
    for (int factor = 1; factor <= 3; factor++) {
        int last = 0;
        expect_multiples<<<factor, THREADS>>>(zeros, factor);
        CUDA_CHECK(
            cudaMemcpy(&last, &zeros[factor * THREADS - 1], sizeof last, cudaMemcpyDeviceToHost));
        assert(last == THREADS * factor);
    }
}

KERNEL(accumulators_start_again, 3, LANES) {
    namespace wmma = nvcuda::wmma;
    enum { SIDE = 16 };
    wmma::fragment<wmma::matrix_a, SIDE, SIDE, SIDE, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, SIDE, SIDE, SIDE, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, SIDE, SIDE, SIDE, float> sums;
    wmma::fill_fragment(a, 1);
    wmma::fill_fragment(b, 1);
    wmma::fill_fragment(sums, 0);
    for (int i = 0; i < cell[0] + 2; i++)
        wmma::mma_sync(sums, a, b, sums);
    assert(sums.x[0] == 2 * SIDE);
}

/* Lanes that lie in fours are fetched in fours. */

KERNEL(lanes_in_fours, 1, LANES) {
    __shared__ int tile[LANES];
    tile[ME] = fresh[ME] = -ME;
    __syncthreads();
    const int shapes[] = {ME / 4 * 3, ME % 8, ME % 8 + (ME == 22), ME / 4 + (ME == 31), ME / 2};
    for (int index : shapes)
        assert(tile[index] == -index && fresh[index] == -index);
}

KERNEL(unwritten_among_fours, 1, LANES) {
    int index = ME / 4 * 100 + ME % 4;
    if (ME != 23)
        fresh[index] = 1;
    __syncthreads();
    cell[ME] = fresh[index] + 1; // unwritten_among_fours: uninitialized-read
}

/* An allocation is taken into use piece by piece. */

enum { LARGE = 1 << 15, UPLOADED = 5000, UPLOAD_WORDS = 20000 };

__global__ void read_one(int *cell, const int *large, int index) {
    *cell = large[index] + 1; // read_before_an_upload: uninitialized-read
}

static void read_after_upload(int index) {
    static int words[UPLOAD_WORDS];
    int *large = NULL;
    CUDA_CHECK(cudaMalloc(&large, LARGE * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(large + UPLOADED, words, sizeof words, cudaMemcpyHostToDevice));
    read_one<<<1, 1>>>(zeros, large, index);
    CUDA_CHECK(cudaFree(large));
}

SCENARIO(reads_within_an_upload) {
    for (int index = UPLOADED; index < UPLOADED + UPLOAD_WORDS; index += (UPLOAD_WORDS - 1) / 7)
        read_after_upload(index);
}

SCENARIO(read_before_an_upload) {
    read_after_upload(UPLOADED - 1);
}
