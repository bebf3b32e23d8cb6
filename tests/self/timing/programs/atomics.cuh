/* Atomics, from all on one address to hardly contended: totals, histograms and filters. */
#include "launch.cuh"

enum { HISTOGRAM_COPIES = 32 };

__global__ void total_by_threads(float *total, const float *from) {
    atomicAdd(total, from[THREAD]);
}

__global__ void total_by_warps(float *total, const float *from) {
    float sum = warp_sum(from[THREAD]);
    if (LANE == 0)
        atomicAdd(total, sum);
}

__global__ void total_by_blocks(float *total, const float *from) {
    float sum = block_sum(from[THREAD]);
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
}

__global__ void count_globally(int *counts, const int *keys) {
    atomicAdd(&counts[keys[THREAD]], 1);
}

__global__ void count_in_copies(int *counts, const int *keys, int bins) {
    atomicAdd(&counts[blockIdx.x % HISTOGRAM_COPIES * bins + keys[THREAD]], 1);
}

__global__ void count_in_shared(int *counts, const int *keys, int bins, int n) {
    extern __shared__ int own_counts[];
    for (int bin = (int)threadIdx.x; bin < bins; bin += THREADS)
        own_counts[bin] = 0;
    __syncthreads();
    for (int i = THREAD; i < n; i += GRID_THREADS)
        atomicAdd(&own_counts[keys[i]], 1);
    __syncthreads();
    for (int bin = (int)threadIdx.x; bin < bins; bin += THREADS)
        atomicAdd(&counts[bin], own_counts[bin]);
}

__global__ void filter_by_threads(float *kept, int *count, const float *from) {
    float value = from[THREAD];
    if (value < 0.5F)
        kept[atomicAdd(count, 1)] = value;
}

__global__ void filter_by_blocks(float *kept, int *count, const float *from) {
    __shared__ int own_count, start;
    if (threadIdx.x == 0)
        own_count = 0;
    __syncthreads();
    float value = from[THREAD];
    int place = value < 0.5F ? atomicAdd(&own_count, 1) : -1;
    __syncthreads();
    if (threadIdx.x == 0)
        start = atomicAdd(count, own_count);
    __syncthreads();
    if (place >= 0)
        kept[start + place] = value;
}

static void run_histograms(const char *name, int n, int bins) {
    job(name);
    LAUNCH("global", FIT,
           count_globally<<<blocks(n), THREADS>>>(zeros<int>(bins), integers(n, bins)));
    LAUNCH("copies", HELD_OUT,
           count_in_copies<<<blocks(n), THREADS>>>(zeros<int>(HISTOGRAM_COPIES * bins),
                                                   integers(n, bins), bins));
    LAUNCH("shared", HELD_OUT,
           count_in_shared<<<sized(2 * SMS, 2), THREADS, bins * sizeof(int)>>>(
               zeros<int>(bins), integers(n, bins), bins, n));
}

static void run_atomics(void) {
    job("total-1M");
    int n = sized(M, K);
    LAUNCH("threads", FIT, total_by_threads<<<blocks(n), THREADS>>>(zeros<float>(1), floats(n)));
    LAUNCH("warps", HELD_OUT, total_by_warps<<<blocks(n), THREADS>>>(zeros<float>(1), floats(n)));
    LAUNCH("blocks", FIT, total_by_blocks<<<blocks(n), THREADS>>>(zeros<float>(1), floats(n)));

    run_histograms("histogram-2M-in-16", sized(2 * M, K), 16);
    run_histograms("histogram-4M-in-256", sized(4 * M, K), 256);
    run_histograms("histogram-4M-in-8192", sized(4 * M, K), 8192);

    job("filter-8M");
    n = sized(8 * M, K);
    LAUNCH("threads", FIT,
           filter_by_threads<<<blocks(n), THREADS>>>(zeros<float>(n), zeros<int>(1), floats(n)));
    LAUNCH("blocks", HELD_OUT,
           filter_by_blocks<<<blocks(n), THREADS>>>(zeros<float>(n), zeros<int>(1), floats(n)));
}
