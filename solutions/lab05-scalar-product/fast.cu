/* The scalar product at the full speed of the memory, with the same bits on every run.
 *
 * atomic.cu adds the blocks' totals in whatever order they arrive, and each order rounds in its own
 * way. Here each worker block posts its total to a mailbox of its own, and one more block collects
 * them in a fixed order. That takes one launch, no memset and no fence, which is what counts for a
 * short vector.
 *
 * Waiting for another block is safe here only because the collector alone waits, and a GPU has room
 * for a worker beside it. Blocks that all wait may fill the GPU, and then the rest never start.
 */
#include "cuda_check.h"
#include "scalar_product.h"

#include <stdint.h>

enum { WARP = 32 };
enum { THREADS = 512 };
enum { MAX_WORKERS = 1024 };
enum { BATCH = 2 }; /* pairs of each vector that a thread loads before it uses any */

/* The bits of a total, or 0 when empty. The total is its own flag, so no fence has to order the
 * two. Calls on the default stream never overlap, so they can all use the same mailboxes. */
typedef unsigned long long Mailbox;
static __device__ Mailbox mailboxes[MAX_WORKERS];

static __device__ void post(Mailbox *mailbox, double total) {
    atomicExch(mailbox, __double_as_longlong(total == 0.0 ? -0.0 : total)); /* -0.0 has a bit set */
}

/* Leaves the mailbox empty, ready for the next call. */
static __device__ double collect(Mailbox *mailbox) {
    Mailbox bits = 0;
    while (bits == 0)
        bits = atomicExch(mailbox, 0);
    return __longlong_as_double(bits);
}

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
static __device__ double sum_of_thread(const double *v, const double *w, size_t n, size_t workers) {
    size_t pairs = n / 2;
    size_t first = (size_t)blockIdx.x * BATCH * THREADS + threadIdx.x;
    double sum = first == 0 && n % 2 == 1 ? v[n - 1] * w[n - 1] : 0.0;
    for (; first < pairs; first += workers * BATCH * THREADS) {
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
    unsigned workers = gridDim.x - 1;
    bool is_worker = blockIdx.x < workers;
    double mine = 0.0;
    if (is_worker)
        mine = sum_of_thread<ALIGNED>(v, w, n, workers);
    else
        for (unsigned worker = threadIdx.x; worker < workers; worker += THREADS)
            mine += collect(&mailboxes[worker]);

    double total = sum_of_block(mine);
    if (threadIdx.x != 0)
        return;
    if (is_worker)
        post(&mailboxes[blockIdx.x], total);
    else
        *result = total;
}

void dot_fast(const double *v, const double *w, size_t n, double *result) {
    /* The grid depends on n alone, so every GPU gives the same bits too. */
    size_t wanted = n / (2 * BATCH * THREADS) + 1;
    unsigned workers = wanted < MAX_WORKERS ? wanted : MAX_WORKERS;
    if (((uintptr_t)v | (uintptr_t)w) % sizeof(double2) == 0)
        fast_kernel<true><<<workers + 1, THREADS>>>(v, w, n, result);
    else
        fast_kernel<false><<<workers + 1, THREADS>>>(v, w, n, result);
    CUDA_CHECK_LAUNCH();
}
