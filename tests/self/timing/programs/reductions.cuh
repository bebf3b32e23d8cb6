/* Trees within a block: the ladder of sums, each of which leaves one number a block, and scans. */
#include "launch.cuh"

__global__ void sum_with_idle_lanes(float *sums, const float *from, int) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = from[THREAD];
    __syncthreads();
    for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
        if (threadIdx.x % (2 * gap) == 0)
            partial[threadIdx.x] += partial[threadIdx.x + gap];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = partial[0];
}

__global__ void sum_with_conflicts(float *sums, const float *from, int) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = from[THREAD];
    __syncthreads();
    for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
        unsigned i = 2 * gap * threadIdx.x;
        if (i < blockDim.x)
            partial[i] += partial[i + gap];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = partial[0];
}

__global__ void sum_by_halves(float *sums, const float *from, int) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = from[THREAD];
    __syncthreads();
    for (unsigned gap = blockDim.x / 2; gap > 0; gap /= 2) {
        if (threadIdx.x < gap)
            partial[threadIdx.x] += partial[threadIdx.x + gap];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = partial[0];
}

__global__ void sum_pairs_unrolled(float *sums, const float *from, int n) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = from[THREAD] + from[THREAD + n / 2];
    __syncthreads();
#pragma unroll
    for (unsigned gap = THREADS / 2; gap > 0; gap /= 2) {
        if (threadIdx.x < gap)
            partial[threadIdx.x] += partial[threadIdx.x + gap];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = partial[0];
}

__global__ void sum_by_shuffles(float *sums, const float *from, int) {
    float sum = block_sum(from[THREAD]);
    if (threadIdx.x == 0)
        sums[blockIdx.x] = sum;
}

__global__ void sum_in_grid_strides(float *sums, const float *from, int n) {
    float sum = 0;
    for (int i = THREAD; i < n; i += GRID_THREADS)
        sum += from[i];
    sum = block_sum(sum);
    if (threadIdx.x == 0)
        sums[blockIdx.x] = sum;
}

__global__ void scan_by_doubling(float *to, const float *from) {
    __shared__ float partial[THREADS];
    float sum = from[THREAD];
    for (unsigned gap = 1; gap < THREADS; gap *= 2) {
        partial[threadIdx.x] = sum;
        __syncthreads();
        if (threadIdx.x >= gap)
            sum += partial[threadIdx.x - gap];
        __syncthreads();
    }
    to[THREAD] = sum;
}

__global__ void scan_by_shuffles(float *to, const float *from) {
    __shared__ float totals[THREADS / WARP];
    float sum = from[THREAD];
    for (int gap = 1; gap < WARP; gap *= 2) {
        float before = __shfl_up_sync(ALL_LANES, sum, gap);
        if (LANE >= gap)
            sum += before;
    }
    if (LANE == WARP - 1)
        totals[threadIdx.x / WARP] = sum;
    __syncthreads();
    for (unsigned warp = 0; warp < threadIdx.x / WARP; warp++)
        sum += totals[warp];
    to[THREAD] = sum;
}

typedef void SumKernel(float *sums, const float *from, int n);

static void launch_sum(const char *version, Set set, SumKernel *kernel, int grid, int n) {
    LAUNCH(version, set, kernel<<<grid, THREADS>>>(zeros<float>(grid), floats(n), n));
}

static void run_reductions(void) {
    job("sum-16M");
    int n = sized(16 * M, K);
    launch_sum("idle-lanes", FIT, sum_with_idle_lanes, blocks(n), n);
    launch_sum("conflicts", HELD_OUT, sum_with_conflicts, blocks(n), n);
    launch_sum("halves", FIT, sum_by_halves, blocks(n), n);
    launch_sum("pairs", HELD_OUT, sum_pairs_unrolled, blocks(n / 2), n);
    launch_sum("shuffles", HELD_OUT, sum_by_shuffles, blocks(n), n);
    launch_sum("132-blocks", FIT, sum_in_grid_strides, sized(SMS, 1), n);
    launch_sum("1056-blocks", FIT, sum_in_grid_strides, sized(RESIDENT, 2), n);

    job("sum-1M");
    n = sized(M, K);
    launch_sum("idle-lanes", FIT, sum_with_idle_lanes, blocks(n), n);
    launch_sum("conflicts", HELD_OUT, sum_with_conflicts, blocks(n), n);
    launch_sum("shuffles", HELD_OUT, sum_by_shuffles, blocks(n), n);

    job("block-scans-8M");
    n = sized(8 * M, K);
    LAUNCH("doubling", FIT, scan_by_doubling<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n)));
    LAUNCH("shuffles", HELD_OUT,
           scan_by_shuffles<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n)));
}
