/* The scan in one pass, by the decoupled look-back of Merrill and Garland.
 *
 * any.cu moves every value twice each way. Here a block holds its tile in registers while it learns
 * the sum of the earlier tiles. It posts its own total at once, and then walks back over the
 * others' posts until it meets one that already includes everything before it.
 *
 * Tiles are handed out by ticket, so a block waits only for blocks that are running.
 */
#include "cuda_check.h"
#include "scan.h"

#include <stdint.h>

enum { WARP = 32, WARPS = 8, THREADS = WARPS * WARP };
enum { QUADS = 8 }; /* a thread's loads, of four values each */
enum { ROUND = 4 * WARP, TILE = WARPS * QUADS * ROUND };

/* The sum and its kind share one word, so they arrive together and need no fence. Posts get a
 * sector each: packed tighter, those who write them and those who poll them get in each other's
 * way. */
enum Kind { NOTHING_YET, OWN_TOTAL, RUNNING_TOTAL };
struct alignas(32) Post {
    unsigned long long word;
};

static __device__ void publish(volatile Post *post, Kind kind, unsigned sum) {
    post->word = (unsigned long long)kind << 32 | sum;
}

/* The sum of this lane's value and those of the lanes before it. */
static __device__ unsigned scan_of_warp(unsigned mine) {
    for (unsigned distance = 1; distance < WARP; distance *= 2) {
        unsigned earlier = __shfl_up_sync(~0U, mine, distance);
        mine += threadIdx.x % WARP >= distance ? earlier : 0;
    }
    return mine;
}

static __device__ unsigned from_last_lane(unsigned value) {
    return __shfl_sync(~0U, value, WARP - 1);
}

/* The sum of all tiles before `tile`. A warp looks at 32 posts at a time, lane 0 at the nearest. */
static __device__ unsigned look_back(const volatile Post *posts, int tile) {
    unsigned sum = 0, running_lanes = 0, lane = threadIdx.x % WARP;
    for (int other = tile - 1 - (int)lane; running_lanes == 0; other -= WARP) {
        unsigned long long word = other < 0 ? (unsigned long long)RUNNING_TOTAL << 32 : 0;
        while (word >> 32 == NOTHING_YET)
            word = posts[other].word;
        running_lanes = __ballot_sync(~0U, word >> 32 == RUNNING_TOTAL);
        bool is_included_nearer = running_lanes & ((1U << lane) - 1);
        sum += is_included_nearer ? 0 : (unsigned)word;
    }
    return from_last_lane(scan_of_warp(sum));
}

/* For one warp: turns each warp's total into the sum of all that comes before that warp. */
static __device__ void place_warps(unsigned warp_sums[WARPS], Post *posts, int tile) {
    unsigned lane = threadIdx.x, mine = lane < WARPS ? warp_sums[lane] : 0;
    unsigned through_mine = scan_of_warp(mine), total = from_last_lane(through_mine);
    if (lane == 0)
        publish(&posts[tile], OWN_TOTAL, total);
    unsigned before = look_back(posts, tile);
    if (lane == 0)
        publish(&posts[tile], RUNNING_TOTAL, before + total);
    if (lane < WARPS)
        warp_sums[lane] = before + through_mine - mine;
}

/* WIDE is for a whole tile of aligned arrays. Past the end, values count as 0. */
template <bool WIDE> static __device__ uint4 load_quad(const unsigned *in, size_t i, size_t n) {
    if (WIDE)
        return *(const uint4 *)&in[i];
    return make_uint4(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0,
                      i + 3 < n ? in[i + 3] : 0);
}

template <bool WIDE>
static __device__ void store_quad(unsigned *out, size_t i, size_t n, uint4 quad) {
    const unsigned values[] = {quad.x, quad.y, quad.z, quad.w};
    if (WIDE)
        *(uint4 *)&out[i] = quad;
    for (size_t k = 0; !WIDE && k < 4; k++)
        if (i + k < n)
            out[i + k] = values[k];
}

static __device__ unsigned sum_of(uint4 quad) {
    return quad.x + quad.y + quad.z + quad.w;
}

/* Each warp has a stretch of the tile, and goes through it a ROUND at a time. */
template <bool WIDE>
static __device__ void scan_tile(const unsigned *in, unsigned *out, size_t n, Post *posts,
                                 int tile) {
    __shared__ unsigned warp_sums[WARPS];
    size_t warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    size_t first = (size_t)tile * TILE + warp * QUADS * ROUND + 4 * lane;
    uint4 quads[QUADS];
    unsigned sum = 0;
#pragma unroll
    for (size_t k = 0; k < QUADS; k++) {
        quads[k] = load_quad<WIDE>(in, first + k * ROUND, n);
        sum += sum_of(quads[k]);
    }
    sum = scan_of_warp(sum);
    if (lane == WARP - 1)
        warp_sums[warp] = sum;
    __syncthreads();
    if (warp == 0)
        place_warps(warp_sums, posts, tile);
    __syncthreads();

    unsigned carry = warp_sums[warp];
#pragma unroll
    for (size_t k = 0; k < QUADS; k++) {
        uint4 q = quads[k];
        unsigned through_mine = carry + scan_of_warp(sum_of(q)), s = through_mine - sum_of(q);
        store_quad<WIDE>(out, first + k * ROUND, n,
                         make_uint4(s, s + q.x, s + q.x + q.y, s + q.x + q.y + q.z));
        carry = from_last_lane(through_mine);
    }
}

/* While a block looks back it moves no data, so several must fit on a multiprocessor. */
__global__ void __launch_bounds__(THREADS, 4)
    fast_kernel(const unsigned *in, unsigned *out, size_t n, Post *posts,
                unsigned long long *tickets) {
    __shared__ int tile;
    if (threadIdx.x == 0)
        tile = (int)atomicAdd(tickets, 1);
    __syncthreads();
    bool is_aligned = ((uintptr_t)in | (uintptr_t)out) % sizeof(uint4) == 0;
    if (is_aligned && tile < n / TILE)
        scan_tile<true>(in, out, n, posts, tile);
    else
        scan_tile<false>(in, out, n, posts, tile);
}

/* They are kept for the next call, since allocating them takes longer than most scans. */
static Post *cleared_posts(size_t count) {
    static Post *posts;
    static size_t room;
    if (count > room) {
        CUDA_CHECK(cudaFree(posts));
        CUDA_CHECK(cudaMalloc(&posts, count * sizeof *posts));
        room = count;
    }
    CUDA_CHECK(cudaMemset(posts, 0, count * sizeof *posts));
    return posts;
}

void scan_fast(const unsigned *in, unsigned *out, size_t n) {
    if (n == 0)
        return;
    size_t tiles = (n + TILE - 1) / TILE;
    Post *posts = cleared_posts(tiles + 1); /* the last one counts the tickets */
    fast_kernel<<<tiles, THREADS>>>(in, out, n, posts, &posts[tiles].word);
    CUDA_CHECK_LAUNCH();
}
