/* The parallel patterns of a first course, each against a loop on the host. */
#include "cases.h"

#include <curand_kernel.h>
#include <math.h>

enum { N = 1000, BLOCK = 128, BLOCKS = (N + BLOCK - 1) / BLOCK };
enum { ROWS = 21, COLUMNS = 37, TILE = 16 };

static const unsigned ALL = 0xFFFFFFFF;
static const dim3 TILES((COLUMNS + TILE - 1) / TILE, (ROWS + TILE - 1) / TILE);

static __host__ __device__ int value_at(int i) {
    return (int)((unsigned)i * 2654435761U >> 24);
}

static __device__ int thread_number(void) {
    return (int)(blockIdx.x * blockDim.x + threadIdx.x);
}

template <class T> __global__ void fill(T *values, int count) {
    for (int i = thread_number(); i < count; i += (int)(gridDim.x * blockDim.x))
        values[i] = (T)value_at(i);
}

template <class T> struct Input : DeviceArray<T> {
    explicit Input(int count) : DeviceArray<T>(count) {
        fill<<<2, BLOCK>>>(this->at, count);
    }
};

static int sum_below(int end) {
    int sum = 0;
    for (int i = 0; i < end; i++)
        sum += value_at(i);
    return sum;
}

static __device__ unsigned blocks_done;

/* A tree, then shuffles, and the last block to finish adds up the others' sums. */
static __global__ void reduce(const int *in, volatile int *sums, int *total) {
    __shared__ int partial[BLOCK];
    __shared__ bool is_last;
    unsigned t = threadIdx.x;
    partial[t] = thread_number() < N ? in[thread_number()] : 0;
    for (unsigned half = BLOCK / 2; half >= 32; half /= 2) {
        __syncthreads();
        if (t < half)
            partial[t] += partial[t + half];
    }
    int sum = partial[t];
    for (int step = 16; t < 32 && step > 0; step /= 2)
        sum += __shfl_down_sync(ALL, sum, step);
    if (t == 0) {
        sums[blockIdx.x] = sum;
        __threadfence();
        is_last = atomicInc(&blocks_done, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && t < gridDim.x)
        atomicAdd(total, sums[t]);
    if (is_last && t == 0)
        blocks_done = 0;
}

CASE(single_pass_reduction) {
    Input<int> in(N);
    DeviceArray<int> sums(BLOCKS);
    Buffer<int> total(1);
    reduce<<<BLOCKS, BLOCK>>>(in.at, sums.at, total.at);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(*total.at == sum_below(N));
}

/* Blelloch's scan within a block; blocks take tickets and pass their totals along a chain. */
static __global__ void scan(const int *in, int *out, int *ticket, int *carries, int *flags) {
    extern __shared__ int tree[];
    __shared__ int block, carry;
    int t = (int)threadIdx.x;
    if (t == 0)
        block = atomicAdd(ticket, 1);
    __syncthreads();
    int i = block * BLOCK + t;
    tree[t] = i < N ? in[i] : 0;
    for (int step = 1; step < BLOCK; step *= 2) {
        __syncthreads();
        if ((t + 1) % (2 * step) == 0)
            tree[t] += tree[t - step];
    }
    if (t == BLOCK - 1) {
        while (block > 0 && atomicAdd(&flags[block], 0) == 0) {
        }
        __threadfence();
        carry = block > 0 ? carries[block] : 0;
        carries[block + 1] = carry + tree[t];
        __threadfence();
        atomicAdd(&flags[block + 1], 1);
        tree[t] = 0;
    }
    for (int step = BLOCK / 2; step > 0; step /= 2) {
        __syncthreads();
        if ((t + 1) % (2 * step) == 0) {
            int left = tree[t - step];
            tree[t - step] = tree[t];
            tree[t] += left;
        }
    }
    __syncthreads();
    if (i < N)
        out[i] = tree[t] + carry;
}

CASE(chained_scan) {
    Input<int> in(N);
    DeviceArray<int> out(N);
    DeviceArray<int> carries(BLOCKS + 1);
    Buffer<int> flags(BLOCKS + 1);
    scan<<<BLOCKS, BLOCK, BLOCK * sizeof(int)>>>(in.at, out.at, flags.at, carries.at, flags.at);
    const int *found = out.fetch();
    for (int i = 0; i < N; i++)
        EXPECT(found[i] == sum_below(i));
}

static __global__ void count(const uchar4 *in, unsigned *bins) {
    __shared__ unsigned own[BLOCK];
    own[threadIdx.x] = 0;
    __syncthreads();
    if (thread_number() < N / 4) {
        uchar4 four = in[thread_number()];
        for (unsigned char value : {four.x, four.y, four.z, four.w})
            atomicAdd(&own[value / 2], 1);
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

CASE(histogram) {
    Input<unsigned char> in(N);
    Buffer<unsigned> bins(BLOCK);
    count<<<2, BLOCK>>>((const uchar4 *)in.at, bins.at);
    EXPECT_OK(cudaDeviceSynchronize());
    for (int i = 0; i < N; i++)
        bins.at[value_at(i) / 2]--;
    for (int bin = 0; bin < BLOCK; bin++)
        EXPECT(bins.at[bin] == 0);
}

static __constant__ float mask[3][3] = {{1, 2, 1}, {0, 4, 0}, {-1, -2, 3}};

/* The result leaves transposed, through a tile whose edge is never written. */
static __global__ void convolve(const float *__restrict__ in, float *out) {
    __shared__ float halo[TILE + 2][TILE + 2];
    __shared__ float turned[TILE][TILE + 1];
    int x = (int)threadIdx.x;
    int y = (int)threadIdx.y;
    int left = (int)blockIdx.x * TILE;
    int top = (int)blockIdx.y * TILE;
    for (int k = y * TILE + x; k < (TILE + 2) * (TILE + 2); k += TILE * TILE) {
        int row = top + k / (TILE + 2) - 1;
        int column = left + k % (TILE + 2) - 1;
        bool inside = row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
        halo[k / (TILE + 2)][k % (TILE + 2)] = inside ? __ldg(&in[row * COLUMNS + column]) : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 9; k++)
        sum += mask[k / 3][k % 3] * halo[y + k / 3][x + k % 3];
    if (top + y < ROWS && left + x < COLUMNS)
        turned[y][x] = sum;
    __syncthreads();
    if (left + y < COLUMNS && top + x < ROWS)
        out[(left + y) * ROWS + top + x] = turned[x][y];
}

CASE(convolution_and_transpose) {
    Input<float> in(ROWS * COLUMNS);
    DeviceArray<float> out(ROWS * COLUMNS);
    float weights[9];
    EXPECT_OK(cudaMemcpyFromSymbol(weights, mask, sizeof weights));
    convolve<<<TILES, dim3(TILE, TILE)>>>(in.at, out.at);
    const float *found = out.fetch();
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        float sum = 0;
        for (int k = 0; k < 9; k++) {
            int row = i % ROWS + k / 3 - 1;
            int column = i / ROWS + k % 3 - 1;
            if (row >= 0 && row < ROWS && column >= 0 && column < COLUMNS)
                sum += weights[k] * (float)value_at(row * COLUMNS + column);
        }
        EXPECT(found[i] == sum);
    }
}

static __host__ __device__ float4 body_at(int i) {
    return make_float4((float)value_at(i), (float)value_at(3 * i), (float)i, (float)(1 + i % 3));
}

static __host__ __device__ float3 pulled(float3 sum, float4 by, float4 own) {
    float3 r = {by.x - own.x, by.y - own.y, by.z - own.z};
    float scale = by.w * powf(r.x * r.x + r.y * r.y + r.z * r.z + 0.5F, -1.5F);
    return make_float3(sum.x + r.x * scale, sum.y + r.y * scale, sum.z + r.z * scale);
}

static __global__ void attract(float3 *out) {
    __shared__ float4 tile[32];
    float3 sum = {0, 0, 0};
    for (int first = 0; first < 64; first += 32) {
        tile[threadIdx.x] = body_at(first + (int)threadIdx.x);
        __syncwarp();
#pragma unroll 1
        for (int k = 0; k < 32; k++)
            sum = pulled(sum, tile[k], body_at(thread_number()));
        __syncwarp();
    }
    out[thread_number()] = sum;
}

CASE(n_bodies) {
    DeviceArray<float3> out(64);
    attract<<<2, 32>>>(out.at);
    const float3 *found = out.fetch();
    for (int i = 0; i < 64; i++) {
        float3 sum = {0, 0, 0};
        for (int k = 0; k < 64; k++)
            sum = pulled(sum, body_at(k), body_at(i));
        EXPECT(fabsf(found[i].x - sum.x) + fabsf(found[i].z - sum.z) < 1e-5F);
    }
}

/* Each block sorts its part; the odd values are then gathered a warp at a time. */
static __global__ void sort_and_filter(int *values, int *kept, int *kept_count) {
    int *own = values + (size_t)blockIdx.x * BLOCK;
    unsigned t = threadIdx.x;
    for (unsigned run = 2; run <= BLOCK; run *= 2) {
        for (unsigned step = run / 2; step > 0; step /= 2) {
            if ((t ^ step) > t && (own[t] > own[t ^ step]) == !(t & run)) {
                int held = own[t];
                own[t] = own[t ^ step];
                own[t ^ step] = held;
            }
            __syncthreads();
        }
    }
    if (own[t] % 2 == 0)
        return;
    unsigned active = __activemask();
    int leader = __ffs((int)active) - 1;
    int first;
    if ((int)t % 32 == leader)
        first = atomicAdd(kept_count, __popc(active));
    first = __shfl_sync(active, first, leader);
    kept[first + __popc(active & ((1U << t % 32) - 1))] = own[t];
}

CASE(bitonic_sort_and_compaction) {
    Input<int> values(2 * BLOCK);
    Buffer<int> kept(2 * BLOCK + 1);
    sort_and_filter<<<2, BLOCK>>>(values.at, kept.at + 1, kept.at);
    const int *found = values.fetch();
    int balance = sum_below(2 * BLOCK);
    for (int i = 0; i < 2 * BLOCK; i++) {
        EXPECT(i % BLOCK == 0 || found[i - 1] <= found[i]);
        balance -= (found[i] % 2 ? 0 : found[i]) + (i < *kept.at ? kept.at[i + 1] : 0);
    }
    EXPECT(balance == 0);
}

/* Node n leads to 2n and 2n + 1, so its level is the length of n in bits. */
static __global__ void expand(const int *frontier, int size, int *levels, int *next, int *added) {
    for (int k = 0; thread_number() < size && k < 3; k++) {
        int node = frontier[thread_number()];
        int neighbour = k < 2 ? 2 * node + k : 1;
        if (neighbour < N && atomicCAS(&levels[neighbour], 0, 32 - __clz(node) + 1) == 0)
            next[atomicAdd(added, 1)] = neighbour;
    }
}

CASE(breadth_first_search) {
    Buffer<int> levels(N);
    Buffer<int> queue(N);
    Buffer<int> added(1);
    levels.at[1] = queue.at[0] = 1;
    for (int start = 0, size = 1; size > 0; start += size, size = *added.at, *added.at = 0) {
        expand<<<BLOCKS, BLOCK>>>(queue.at + start, size, levels.at, queue.at + start + size,
                                  added.at);
        EXPECT_OK(cudaDeviceSynchronize());
    }
    for (unsigned node = 1; node < N; node++)
        EXPECT(levels.at[node] == 32 - __builtin_clz(node));
}

/* The usual ways to make an atomic that the hardware lacks, and the warp's votes. */
static __global__ void use_atomics(double *sum, float *largest, long long *least, int *groups) {
    double value = value_at(thread_number());
    unsigned long long *bits = (unsigned long long *)sum;
    unsigned long long seen = *bits;
    unsigned long long assumed = 0;
    do {
        assumed = seen;
        double wanted = __longlong_as_double((long long)assumed) + value;
        seen = atomicCAS(bits, assumed, (unsigned long long)__double_as_longlong(wanted));
    } while (seen != assumed);
    atomicMax((int *)largest, __float_as_int((float)value));
    atomicMin(least, -(long long)value);
    unsigned peers = __match_any_sync(ALL, threadIdx.x % 5);
    if (__ffs((int)peers) - 1 == (int)threadIdx.x % 32)
        atomicAdd(groups, 1);
    EXPECT(__reduce_add_sync(peers, 1) == __popc(peers) && __all_sync(ALL, value >= 0));
    EXPECT(__ballot_sync(ALL, threadIdx.x % 2) == 0xAAAAAAAA);
}

CASE(home_made_atomics) {
    Buffer<double> sum(1);
    Buffer<float> largest(1);
    Buffer<long long> least(1);
    Buffer<int> groups(1);
    use_atomics<<<2, BLOCK>>>(sum.at, largest.at, least.at, groups.at);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(*sum.at == sum_below(2 * BLOCK) && *largest.at == 255 && *least.at == -255);
    EXPECT(*groups.at == 5 * 2 * BLOCK / 32);
}

static __global__ void throw_darts(int *hits) {
    curandState state;
    curand_init(1234, threadIdx.x, 0, &state);
    for (int dart = 0; dart < 100; dart++)
        if (hypotf(curand_uniform(&state), curand_uniform(&state)) < 1)
            atomicAdd(hits, 1);
}

CASE(monte_carlo) {
    Buffer<int> hits(1);
    throw_darts<<<1, 32>>>(hits.at);
    EXPECT_OK(cudaDeviceSynchronize());
    printf("%d of 3200 darts hit\n", *hits.at);
    EXPECT(fabs(*hits.at / 800.0 - M_PI) < 0.1);
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
