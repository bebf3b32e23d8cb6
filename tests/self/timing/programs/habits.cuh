/* Things that kernels do now and then: local arrays, constant tables, division, swaps in a loop,
 * narrow elements, several passes, uneven blocks and calls. */
#include "launch.cuh"

#include <cuda_pipeline.h>

enum { TERMS = 64, SORTED = 16, STAGES = 3 };

__constant__ float terms[TERMS];

__global__ void sort_locally(float *to, const float *from) {
    float own[SORTED];
    for (int i = 0; i < SORTED; i++)
        own[i] = from[i * GRID_THREADS + THREAD];
    for (int i = 1; i < SORTED; i++) {
        float value = own[i];
        int at = i;
        for (; at > 0 && own[at - 1] > value; at--)
            own[at] = own[at - 1];
        own[at] = value;
    }
    to[THREAD] = own[SORTED / 2];
}

__global__ void evaluate_terms(float *values, int count, int spread) {
    float x = values[THREAD], sum = 0;
    for (int i = 0; i < count; i++)
        sum = sum * x + terms[(i + LANE * spread) % TERMS];
    values[THREAD] = sum;
}

template <typename T> __global__ void find_divisors(int *values, T other) {
    T a = (T)values[THREAD] * 7919 + 1, b = other;
    while (b != 0) {
        T rest = a % b;
        a = b;
        b = rest;
    }
    values[THREAD] = (int)a;
}

__global__ void swap_axes(float *to, const float *from, int width, int height) {
    int x = THREAD % width, y = THREAD / width % height, z = THREAD / width / height;
    to[(z * width + x) * height + y] = from[THREAD];
}

__global__ void add_by_swapping(int *sums, const int *keys) {
    int *sum = &sums[keys[THREAD]], seen = atomicOr(sum, 0), expected = 0;
    do {
        expected = seen;
        seen = atomicCAS(sum, expected, expected + 3);
    } while (seen != expected);
}

__global__ void spread_sums(float *sums, const int *keys) {
    atomicAdd(&sums[keys[THREAD]], 0.5F);
}

__global__ void weigh_in_shared(int *sums, const int *keys, int n, int weight) {
    __shared__ int own[THREADS];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = THREAD; i < n; i += GRID_THREADS)
        atomicAdd(&own[keys[i]], weight ? weight : 1);
    __syncthreads();
    sums[THREAD] = own[threadIdx.x];
}

__global__ void tint(unsigned char *pixels) {
    for (int channel = 0; channel < 3; channel++)
        pixels[3 * THREAD + channel] = (unsigned char)(0.9F * pixels[3 * THREAD + channel] + 9);
}

__global__ void mark_records(double *records, int length) {
    records[(size_t)THREAD * length] = THREAD;
}

__global__ void probe(float *to, const float *table, unsigned mask, int probes) {
    float sum = 0;
    for (int i = 0; i < probes; i++) {
        unsigned hash = (unsigned)(THREAD * probes + i) * 0x9E3779B1U;
        sum += table[(hash ^ hash >> 15) * 0x2C1B3C6DU >> 4 & mask];
    }
    to[THREAD] = sum;
}

__global__ void sweep(float *to, const float *from, int n, int passes) {
    float sum = 0;
    for (int pass = 0; pass < passes; pass++)
        for (int i = THREAD; i < n; i += GRID_THREADS)
            sum += from[i] * (float)pass;
    to[THREAD] = sum;
}

__global__ void multiply_triangle(float *y, const float *a, const float *x, int n) {
    float sum = 0;
    for (int row = 0; row <= THREAD; row++)
        sum += a[row * n + THREAD] * x[row];
    y[THREAD] = sum;
}

__global__ void erode(float *to, const float *from, int n, int radius) {
    float least = 1;
    for (int y = THREAD_Y - radius; y <= THREAD_Y + radius; y++)
        for (int x = THREAD - radius; x <= THREAD + radius; x++)
            if (x >= 0 && x < n && y >= 0 && y < n)
                least = fminf(least, from[y * n + x]);
    to[THREAD_Y * n + THREAD] = least;
}

static __device__ __noinline__ float wobble(float x, int way) {
    switch (way) {
    case 0: return tanhf(x) + 0.5F;
    case 1: return logf(x + 2);
    case 2: return powf(x + 1, 0.3F);
    default: return erff(x) + 0.25F;
    }
}

__global__ void wobble_often(float *values, int steps, int run) {
    float x = values[THREAD];
    for (int step = 0; step < steps; step++)
        x = wobble(x, (THREAD / run + step) % 4);
    values[THREAD] = x;
}

__global__ void sum_ahead(float *sums, const float4 *from, int rounds) {
    __shared__ float4 stages[STAGES][THREADS];
    float sum = 0;
    for (int round = 1 - STAGES; round < rounds; round++) {
        int next = round + STAGES - 1;
        if (next < rounds)
            __pipeline_memcpy_async(&stages[next % STAGES][threadIdx.x],
                                    &from[next * GRID_THREADS + THREAD], sizeof(float4));
        __pipeline_commit();
        __pipeline_wait_prior(STAGES - 1);
        __syncthreads();
        if (round >= 0)
            sum += stages[round % STAGES][threadIdx.x ^ 1].y;
        __syncthreads();
    }
    sums[THREAD] = sum;
}

__global__ void update_rank_one(double *a, int n, int first) {
    int row = first + 1 + THREAD_Y, column = first + 1 + THREAD;
    if (row < n && column < n)
        a[row * n + column] -= a[row * n + first] * a[first * n + column];
}

static void run_arithmetic_habits(void) {
    int n = sized(M, THREADS), grid = blocks(n), steps = sized(256, 8);
    job("medians-1M");
    LAUNCH("local", FIT, sort_locally<<<grid, THREADS>>>(zeros<float>(n), floats(SORTED * n)));
    job("terms-1M");
    LAUNCH("together", FIT, evaluate_terms<<<grid, THREADS>>>(floats(n), steps, 0));
    LAUNCH("apart", FIT, evaluate_terms<<<grid, THREADS>>>(floats(n), steps, 1));
    job("divisors-1M");
    LAUNCH("int", FIT, find_divisors<int><<<grid, THREADS>>>(integers(n, 1 << 17), 832040000));
    LAUNCH("long", FIT,
           find_divisors<long><<<grid, THREADS>>>(integers(n, 1 << 30), 956722026041000));
    job("wobbles-1M");
    LAUNCH("by-lane", FIT, wobble_often<<<grid, THREADS>>>(floats(n), steps / 8, 1));
    LAUNCH("by-warp", FIT, wobble_often<<<grid, THREADS>>>(floats(n), steps / 8, WARP));

    for (int bins = K; bins <= M; bins *= K) {
        job(bins == K ? "sums-1M-in-1K" : "sums-1M-in-1M");
        LAUNCH("floats", FIT,
               spread_sums<<<grid, THREADS>>>(zeros<float>(bins), integers(n, bins)));
        LAUNCH("swaps", FIT,
               add_by_swapping<<<grid / (bins == K ? sized(16, 1) : 1), THREADS>>>(
                   zeros<int>(bins), integers(n, bins)));
    }
    job("weights-8M");
    n = sized(8 * M, K), grid = sized(RESIDENT, 2);
    LAUNCH("in-2", FIT,
           weigh_in_shared<<<grid, THREADS>>>(zeros<int>(grid * THREADS), integers(n, 2), n, 3));
}

static void run_habits(void) {
    run_arithmetic_habits();

    int n = sized(4 * M, 4 * K), grid = blocks(n);
    job("axes-4M");
    LAUNCH("swap", FIT, swap_axes<<<grid, THREADS>>>(zeros<float>(n), floats(n), sized(256, 8), 8));
    job("tint-4M");
    LAUNCH("bytes", FIT, tint<<<grid, THREADS>>>((unsigned char *)floats(n)));
    job("marks-1M");
    LAUNCH("in-24-bytes", FIT, mark_records<<<grid / 4, THREADS>>>(zeros<double>(n / 4 * 3), 3));
    LAUNCH("in-96-bytes", FIT, mark_records<<<grid / 4, THREADS>>>(zeros<double>(n * 3), 12));
    job("probes-4M");
    auto launch_probes = [=](const char *version, int size) {
        LAUNCH(version, FIT,
               probe<<<grid / 4, THREADS>>>(zeros<float>(n / 4), zeros<float>(size), size - 1, 4));
    };
    launch_probes("in-64KB", 16 * K);
    launch_probes("in-32MB", 2 * n);
    launch_probes("in-256MB", 16 * n);

    job("sweeps-256MB");
    grid = sized(RESIDENT / 2, 2);
    auto launch_sweeps = [=](const char *version, int passes) {
        int length = 16 * n / passes;
        LAUNCH(version, FIT,
               sweep<<<grid, THREADS>>>(zeros<float>(grid * THREADS), zeros<float>(length), length,
                                        passes));
    };
    launch_sweeps("over-32MB", 8);
    launch_sweeps("over-64MB", 4);
    grid = sized(SMS, 1);
    job("staged-sum");
    LAUNCH("ahead", FIT,
           sum_ahead<<<grid, THREADS>>>(zeros<float>(grid * THREADS),
                                        zeros<float4>(grid * THREADS * 64), 64));

    int side = sized(2048, 64);
    dim3 square(16, 16);
    job("triangle-2048");
    LAUNCH("columns", FIT,
           multiply_triangle<<<side / 64, 64>>>(zeros<float>(side), floats(side * side),
                                                floats(side), side));
    job("erode-2048");
    LAUNCH("radius-1", FIT,
           erode<<<square_grid(side, square), square>>>(zeros<float>(side * side),
                                                        floats(side * side), side, 1));
    LAUNCH("radius-4", FIT,
           erode<<<square_grid(side, square), square>>>(zeros<float>(side * side),
                                                        floats(side * side), side, 4));
    job("rank-one-2048");
    LAUNCH("corner", FIT,
           update_rank_one<<<square_grid(side / 2, square), square>>>(reals<double>(side * side),
                                                                      side, side / 2 - 1));
}
