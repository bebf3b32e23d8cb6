/* The scan of any length: scan each tile, scan the tiles' totals, and add those back. The end of a
 * launch is the barrier across blocks. Each level is 256 times shorter, so the work is linear. */
#include "cuda_check.h"
#include "scan.h"

enum { TILE = 256 };

/* A thread writes only the element that it has read, so `out` may be `in`. */
__global__ void scan_tiles(const unsigned *in, unsigned *out, size_t n, unsigned *totals) {
    __shared__ unsigned sums[TILE];
    unsigned slot = threadIdx.x;
    size_t i = (size_t)blockIdx.x * TILE + slot;
    unsigned mine = i < n ? in[i] : 0;
    sums[slot] = mine;
    for (unsigned distance = 1; distance < TILE; distance *= 2) {
        __syncthreads();
        unsigned earlier = slot >= distance ? sums[slot - distance] : 0;
        __syncthreads();
        sums[slot] += earlier;
    }
    if (i < n)
        out[i] = sums[slot] - mine;
    if (slot == TILE - 1)
        totals[blockIdx.x] = sums[slot];
}

__global__ void add_offsets(unsigned *out, size_t n, const unsigned *offsets) {
    size_t i = (size_t)blockIdx.x * TILE + threadIdx.x;
    if (i < n)
        out[i] += offsets[blockIdx.x];
}

void scan_any(const unsigned *in, unsigned *out, size_t n) {
    if (n == 0)
        return;
    size_t tiles = (n + TILE - 1) / TILE;
    unsigned *totals;
    CUDA_CHECK(cudaMalloc(&totals, tiles * sizeof *totals));
    scan_tiles<<<tiles, TILE>>>(in, out, n, totals);
    CUDA_CHECK_LAUNCH();
    if (tiles > 1) {
        scan_any(totals, totals, tiles);
        add_offsets<<<tiles, TILE>>>(out, n, totals);
        CUDA_CHECK_LAUNCH();
    }
    CUDA_CHECK(cudaFree(totals));
}
