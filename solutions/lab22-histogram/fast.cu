/* A histogram at the full speed of the memory, whatever the data.
 *
 * In private.cu, 32 random bins fall some 3.5 deep in the fullest bank, and that sets the speed.
 * Here a block keeps a histogram for each lane, laid out so that lane k only ever uses bank k. That
 * takes 32 KB to clear and to add up, so there are only as many blocks as fill the GPU.
 */
#include "cuda_check.h"
#include "histogram.h"

#include <stdint.h>

enum { BINS = 256, WARP = 32, THREADS = 1024, BLOCKS_PER_MULTIPROCESSOR = 2 };
enum { PACK = sizeof(uint4) }; /* the bytes of one load */

typedef unsigned Counters[BINS][WARP];

static __device__ void count_byte(Counters ours, unsigned byte) {
    atomicAdd(&ours[byte][threadIdx.x % WARP], 1); /* other warps have this lane too */
}

static __device__ void count_word(Counters ours, unsigned word) {
    for (int shift = 0; shift < 32; shift += 8)
        count_byte(ours, (word >> shift) & 0xFF);
}

__global__ void __launch_bounds__(THREADS)
    fast_kernel(const unsigned char *bytes, size_t n, unsigned *counts) {
    __shared__ Counters ours;
    unsigned lane = threadIdx.x % WARP;
    for (unsigned bin = threadIdx.x / WARP; bin < BINS; bin += THREADS / WARP)
        ours[bin][lane] = 0;
    __syncthreads();

    /* The whole, aligned packs lie between a head and a tail of up to 15 bytes each. */
    size_t head = min(n, (size_t)(-(uintptr_t)bytes % PACK));
    size_t packs = (n - head) / PACK, tail_start = head + packs * PACK;
    size_t first = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (first < head)
        count_byte(ours, bytes[first]);
    if (tail_start + first < n)
        count_byte(ours, bytes[tail_start + first]);
    for (size_t i = first; i < packs; i += (size_t)gridDim.x * THREADS) {
        uint4 pack = ((const uint4 *)(bytes + head))[i];
        count_word(ours, pack.x);
        count_word(ours, pack.y);
        count_word(ours, pack.z);
        count_word(ours, pack.w);
    }
    __syncthreads();

    if (threadIdx.x < BINS) {
        unsigned total = 0;
        for (unsigned i = 0; i < WARP; i++)
            total += ours[threadIdx.x][(lane + i) % WARP]; /* each lane starts in its own bank */
        atomicAdd(&counts[threadIdx.x], total);
    }
}

static size_t blocks_to_fill_the_gpu(void) {
    int device, multiprocessors;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    return (size_t)multiprocessors * BLOCKS_PER_MULTIPROCESSOR;
}

void histogram_fast(const unsigned char *bytes, size_t n, unsigned *counts) {
    size_t worthwhile = n / sizeof(Counters) + 1, most = blocks_to_fill_the_gpu();
    size_t blocks = worthwhile < most ? worthwhile : most;
    CUDA_CHECK(cudaMemset(counts, 0, BINS * sizeof *counts));
    fast_kernel<<<blocks, THREADS>>>(bytes, n, counts);
    CUDA_CHECK_LAUNCH();
}
