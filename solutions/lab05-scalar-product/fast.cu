/* The scalar product at the full speed of the memory, with the same bits on every run.
 *
 * atomic.cu adds the blocks' totals in whatever order they arrive, and each order rounds in its own
 * way. Here each block leaves its total in an array, and the block that ends last adds the array up
 * in a fixed order. That takes one launch and no memset, which is what counts for a short vector.
 */
#include "cuda_check.h"
#include "scalar_product.h"

#include <stdint.h>

enum { WARP = 32 };
enum { THREADS = 512 };
enum { MAX_BLOCKS = 1024 };
enum { BATCH = 2 }; /* pairs of each vector that a thread loads before it uses any */

/* Calls on the default stream never overlap, so they can all use these. */
static __device__ double block_totals[MAX_BLOCKS];
static __device__ unsigned tickets_taken;

/* Lane 0 gets the sum. */
static __device__ double sum_of_warp(double mine) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        mine += __shfl_down_sync(~0U, mine, distance);
    return mine;
}

/* Thread 0 gets the sum, after one barrier where a tree in shared memory has one for each level. */
static __device__ double sum_of_block(double mine) {
    __shared__ double warp_totals[THREADS / WARP];
    mine = sum_of_warp(mine);
    if (threadIdx.x % WARP == 0)
        warp_totals[threadIdx.x / WARP] = mine;
    __syncthreads();
    if (threadIdx.x < WARP)
        mine = sum_of_warp(threadIdx.x < THREADS / WARP ? warp_totals[threadIdx.x] : 0.0);
    return mine;
}

/* Either way the terms are added in the same order, so alignment does not change the result. */
template <bool ALIGNED> static __device__ double2 load_pair(const double *vector, size_t pair) {
    if (ALIGNED)
        return ((const double2 *)vector)[pair];
    return make_double2(vector[2 * pair], vector[2 * pair + 1]);
}

template <bool ALIGNED>
static __device__ double sum_of_thread(const double *v, const double *w, size_t n) {
    size_t pairs = n / 2;
    size_t first = (size_t)blockIdx.x * BATCH * THREADS + threadIdx.x;
    double sum = first == 0 && n % 2 == 1 ? v[n - 1] * w[n - 1] : 0.0;
    for (; first < pairs; first += (size_t)gridDim.x * BATCH * THREADS) {
        double2 x[BATCH] = {}, y[BATCH] = {};
#pragma unroll
        for (size_t i = 0; i < BATCH; i++)
            if (first + i * THREADS < pairs) {
                x[i] = load_pair<ALIGNED>(v, first + i * THREADS);
                y[i] = load_pair<ALIGNED>(w, first + i * THREADS);
            }
#pragma unroll
        for (int i = 0; i < BATCH; i++)
            sum = fma(x[i].y, y[i].y, fma(x[i].x, y[i].x, sum));
    }
    return sum;
}

/* Without the bounds, the compiler saves registers by loading less of a batch at once. */
template <bool ALIGNED>
__global__ void __launch_bounds__(THREADS, 2)
    fast_kernel(const double *v, const double *w, size_t n, double *result) {
    __shared__ bool is_last;
    double total = sum_of_block(sum_of_thread<ALIGNED>(v, w, n));
    if (threadIdx.x == 0) {
        block_totals[blockIdx.x] = total;
        __threadfence(); /* whoever sees our ticket taken sees our total */
        /* The last ticket wraps the counter to 0, ready for the next call. */
        is_last = atomicInc(&tickets_taken, gridDim.x - 1) == gridDim.x - 1;
        if (is_last)
            __threadfence(); /* what follows sees the others' totals */
    }
    __syncthreads();
    if (!is_last)
        return;

    double mine = 0.0;
    for (unsigned block = threadIdx.x; block < gridDim.x; block += THREADS)
        mine += block_totals[block];
    total = sum_of_block(mine);
    if (threadIdx.x == 0)
        *result = total;
}

void dot_fast(const double *v, const double *w, size_t n, double *result) {
    /* The grid depends on n alone, so every GPU gives the same bits too. */
    size_t wanted = n / (2 * BATCH * THREADS) + 1;
    unsigned blocks = wanted < MAX_BLOCKS ? wanted : MAX_BLOCKS;
    if (((uintptr_t)v | (uintptr_t)w) % sizeof(double2) == 0)
        fast_kernel<true><<<blocks, THREADS>>>(v, w, n, result);
    else
        fast_kernel<false><<<blocks, THREADS>>>(v, w, n, result);
    CUDA_CHECK_LAUNCH();
}
