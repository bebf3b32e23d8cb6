/* What the families share. A job is a piece of work that several launches do in different ways, so
 * that their times can be ranked:
 *
 *     job("copy-16M");
 *     LAUNCH("plain", FIT, copy<<<blocks(n), THREADS>>>(zeros<float>(n), reals<float>(n), n));
 *
 * The arguments are evaluated only if the launch is selected, and their arrays are freed after it.
 * All launches of a kernel, and of a template's instances, belong to the same set. */
#ifndef LAUNCH_CUH
#define LAUNCH_CUH

#include "cuda_check.h"
#include "random.h"

enum { K = 1 << 10, M = 1 << 20, WARP = 32, THREADS = 256 };
/* The recorded cards' multiprocessors, and the blocks of THREADS that they hold at once. */
enum { SMS = 132, RESIDENT = 8 * SMS };

/* The model may be fitted to the first set alone. The errors of the second may be looked at now and
 * then, and those of the third only when the model is finished. */
enum Set { FIT, HELD_OUT, FRESH };

static void job(const char *name);
static int sized(int recorded, int small);
static bool begin_launch(const char *version, Set set);
static void end_launch(void);
static void *device_array(size_t bytes);

#define LAUNCH(version, set, ...)                                                                  \
    (begin_launch(version, set) ? (__VA_ARGS__, end_launch()) : (void)0)

#define THREAD ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define THREAD_Y ((int)(blockIdx.y * blockDim.y + threadIdx.y))
#define GRID_THREADS ((int)(gridDim.x * blockDim.x))
#define LANE ((int)(threadIdx.x % WARP))
#define ALL_LANES 0xFFFFFFFFU

static int blocks(int n, int threads = THREADS) {
    return (n + threads - 1) / threads;
}

static dim3 square_grid(int side, dim3 tile) {
    return dim3(blocks(side, (int)tile.x), blocks(side, (int)tile.y));
}

/* Lane 0 gets the sum of its warp. */
static __device__ float warp_sum(float value) {
    for (int gap = WARP / 2; gap > 0; gap /= 2)
        value += __shfl_down_sync(ALL_LANES, value, gap);
    return value;
}

/* Thread 0 gets the sum of its block of THREADS. */
static __device__ float block_sum(float value) {
    __shared__ float sums[THREADS / WARP];
    value = warp_sum(value);
    if (LANE == 0)
        sums[threadIdx.x / WARP] = value;
    __syncthreads();
    if (threadIdx.x < WARP)
        value = warp_sum(threadIdx.x < THREADS / WARP ? sums[threadIdx.x] : 0);
    return value;
}

template <typename T> static T *zeros(int n) {
    T *array = (T *)device_array(n * sizeof(T));
    CUDA_CHECK(cudaMemset(array, 0, n * sizeof(T)));
    return array;
}

/* A device array whose element i is `formula(i)`. The host fills it, so that a profile holds no
 * kernel but the one to be timed. */
template <typename T, typename Formula> static T *tabulated(int n, Formula formula) {
    T *host = new T[n];
    for (int i = 0; i < n; i++)
        host[i] = (T)formula(i);
    T *array = (T *)device_array(n * sizeof(T));
    CUDA_CHECK(cudaMemcpy(array, host, n * sizeof(T), cudaMemcpyHostToDevice));
    delete[] host;
    return array;
}

/* A random number below `limit`, the same for the same `seed`. */
static int drawn(int seed, int limit) {
    Random random = {(uint64_t)seed};
    return (int)((random_next(&random) >> 32) * limit >> 32);
}

static int *integers(int n, int limit) {
    return tabulated<int>(n, [=](int i) { return drawn(i, limit); });
}

/* Random numbers in [0, 1). They repeat, since drawing millions takes longer than any launch. */
template <typename T> static T *reals(int n) {
    enum { PERIOD = M + 7 };
    size_t filled = n < PERIOD ? n : PERIOD, count = n;
    T *period = tabulated<T>((int)filled, [](int i) { return (T)drawn(i, M) / M; });
    T *array = (T *)device_array(count * sizeof(T));
    for (size_t start = 0; start < count; start += filled) {
        size_t bytes = (count - start < filled ? count - start : filled) * sizeof(T);
        CUDA_CHECK(cudaMemcpy(array + start, period, bytes, cudaMemcpyDeviceToDevice));
    }
    return array;
}

static float *floats(int n) {
    return reals<float>(n);
}

/* The numbers below n, shuffled within each `window` of them. Both are powers of two. */
static int *shuffled(int n, int window) {
    unsigned mask = window - 1, shift = __builtin_ctz(window) / 2 + 1;
    return tabulated<int>(n, [=](unsigned i) {
        unsigned place = i;
        for (int round = 0; round < 3; round++) { /* each step can be undone, so none collide */
            place = (place * 0x9E3779B1U + 0x7F4A7C15U) & mask;
            place ^= place >> shift;
        }
        return (i & ~mask) | place;
    });
}

#endif
