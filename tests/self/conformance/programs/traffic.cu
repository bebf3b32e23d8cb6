/* Kernels whose memory traffic is compared with Nsight Compute's count of it. Prints a name for
 * each launch. No grid has more blocks than a GPU has multiprocessors: blocks that share one
 * compete for its banks, which Nsight Compute counts as conflicts too. */
#include "cuda_check.h"
#include "random.h"

enum { WARP = 32, THREADS = 256, BLOCKS = 4, COUNT = THREADS * BLOCKS, SIDE = 64, TILE = 16 };
enum { BUFFER_BYTES = 1 << 18, PROBE_BYTES = 1 << 15, MAX_PATTERNS = 200 };

#define THREAD ((int)(blockIdx.x * blockDim.x + threadIdx.x))

template <typename T> __global__ void copy(T *to, const T *from, int stride, int offset, int n) {
    if (THREAD < n)
        to[THREAD * stride + offset] = from[THREAD * stride + offset];
}

__global__ void broadcast(float *to, const float *from, int sharers) {
    to[THREAD] = from[THREAD / sharers];
}

__global__ void grid_stride(float *to, const float *from, int n) {
    for (int i = THREAD; i < n; i += COUNT)
        to[i] = 2 * from[i];
}

__global__ void chunk_each(float *to, const float *from, int chunk) {
    float sum = 0;
    for (int i = 0; i < chunk; i++)
        sum += from[THREAD * chunk + i];
    to[THREAD] = sum;
}

__global__ void divergent(float *to, const float *from) {
    if (THREAD % 3 == 0) {
        to[THREAD] = from[THREAD] * from[THREAD + COUNT];
    } else {
        for (int i = 0; i < THREAD % 4; i++)
            to[THREAD + (i + 1) * COUNT] = from[2 * THREAD + i];
    }
}

/* So short a branch that it becomes a predicate, which is false for whole warps. */
__global__ void predicated(float *to, const float *from, int limit) {
    float value = 1;
    if ((int)threadIdx.x < limit)
        value = from[THREAD];
    to[THREAD] = value;
}

struct Particle {
    float x, y, z;
};

__global__ void structs(Particle *to, const Particle *from) {
    to[THREAD] = from[THREAD];
}

__global__ void stencil(float *to, const float *__restrict__ from) {
    to[THREAD] = from[THREAD] + from[THREAD + 1] + from[THREAD + 2];
}

__device__ float table[COUNT];
__constant__ float weights[4];

__global__ void variables(float *to) {
    to[THREAD] = table[COUNT - 1 - THREAD] * weights[THREAD % 4];
}

__global__ void local_array(float *to, const int *from) {
    float own[16];
    for (int i = 0; i < 16; i++)
        own[i] = (float)(i * THREAD);
    to[THREAD] = own[from[THREAD] % 16];
}

__global__ void histogram(int *to, const int *from) {
    atomicAdd(&to[(from[THREAD] + THREAD) % 64], 1);
}

/* Some lanes' pointers lead to shared memory and the others' to global. */
__global__ void generic_pointer(float *to, const float *from, int shared_lanes) {
    __shared__ float staged[2 * THREADS];
    staged[2 * threadIdx.x] = 1;
    __syncthreads();
    const float *source = THREAD % WARP < shared_lanes ? &staged[2 * threadIdx.x] : &from[THREAD];
    to[THREAD] = *source;
}

__global__ void transpose_directly(float *to, const float *from) {
    unsigned x = blockIdx.x * WARP + threadIdx.x;
    unsigned y = blockIdx.y * WARP + threadIdx.y;
    to[x * SIDE + y] = from[y * SIDE + x];
}

template <typename T, int PADDING> __global__ void transpose(T *to, const T *from) {
    __shared__ T tile[WARP][WARP + PADDING];
    unsigned left = blockIdx.x * WARP, top = blockIdx.y * WARP;
    tile[threadIdx.y][threadIdx.x] = from[(top + threadIdx.y) * SIDE + left + threadIdx.x];
    __syncthreads();
    to[(left + threadIdx.y) * SIDE + top + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

__global__ void matmul(float *c, const float *a, const float *b, int n, bool x_is_row) {
    int x = (int)(blockIdx.x * TILE + threadIdx.x), y = (int)(blockIdx.y * TILE + threadIdx.y);
    int row = x_is_row ? x : y, column = x_is_row ? y : x;
    if (row >= n || column >= n)
        return;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

template <bool X_IS_ROW> __global__ void tiled(float *c, const float *a, const float *b, int n) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int i = (int)(X_IS_ROW ? threadIdx.x : threadIdx.y);
    int j = (int)(X_IS_ROW ? threadIdx.y : threadIdx.x);
    int row = (int)blockIdx.y * TILE + i, column = (int)blockIdx.x * TILE + j;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a_tile[i][j] = row < n && start + j < n ? a[row * n + start + j] : 0;
        b_tile[i][j] = start + i < n && column < n ? b[(start + i) * n + column] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a_tile[i][k] * b_tile[k][j];
        __syncthreads();
    }
    if (row < n && column < n)
        c[row * n + column] = sum;
}

template <typename T, bool INTERLEAVED> __global__ void reduce(T *to, const T *from) {
    __shared__ T partial[THREADS];
    partial[threadIdx.x] = from[THREAD];
    __syncthreads();
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        unsigned gap = INTERLEAVED ? step : blockDim.x / 2 / step;
        unsigned i = INTERLEAVED ? 2 * step * threadIdx.x : threadIdx.x;
        if (threadIdx.x < blockDim.x / 2 / step)
            partial[i] += partial[i + gap];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        to[blockIdx.x] = partial[0];
}

__global__ void reduce_by_shuffles(float *to, const float *from) {
    float sum = from[THREAD];
    for (int gap = WARP / 2; gap > 0; gap /= 2)
        sum += __shfl_down_sync(0xFFFFFFFF, sum, gap);
    if (THREAD % WARP == 0)
        to[THREAD / WARP] = sum;
}

/* Which element each lane of one warp touches; negative for a lane that takes no part. */
typedef short Pattern[WARP];
__constant__ Pattern probed[MAX_PATTERNS];

/* An access of each kind for each pattern. Lanes that store to one element store the same value. */
template <typename T> __global__ void probe(T *to, const T *from, int pattern_count) {
    extern __shared__ uint4 space[];
    T *shared = (T *)space;
    for (int i = 0; i < pattern_count; i++) {
        int element = probed[i][threadIdx.x];
        if (element >= 0)
            shared[element] = from[element];
        __syncthreads();
        if (element >= 0)
            to[element] = shared[element];
        __syncthreads();
    }
}

static void *to, *from;

static void launched(const char *name) {
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    puts(name);
}

#define RUN(...) (__VA_ARGS__, launched(#__VA_ARGS__))

static Pattern patterns[MAX_PATTERNS];
static int pattern_count;

template <typename T> static void run_probe(const char *family) {
    probe<<<1, WARP, PROBE_BYTES>>>((T *)to, (const T *)from, pattern_count);
    printf("%d %s patterns of %zu-byte ", pattern_count, family, sizeof(T));
    launched("elements");
}

/* Many patterns share a launch, as Nsight Compute is slow to measure one. */
static void run_probes(const char *family) {
    CUDA_CHECK(cudaMemcpyToSymbol(probed, patterns, sizeof patterns));
    run_probe<char>(family);
    run_probe<float>(family);
    run_probe<double>(family);
    run_probe<float4>(family);
    pattern_count = 0;
}

#define PROBE(formula)                                                                             \
    for (int lane = 0; lane < WARP; lane++)                                                        \
        patterns[pattern_count][lane] = (short)(formula);                                          \
    pattern_count++

static void add_regular_patterns(void) {
    PROBE(0);
    PROBE(lane);
    PROBE(lane + 1);
    PROBE(31 - lane);
    PROBE(lane * 2);
    PROBE(lane * 3);
    PROBE(lane * 8);
    PROBE(lane * 32);
    PROBE(lane * 33);
    PROBE(lane / 2);
    PROBE(lane / 4);
    PROBE(lane / 2 * 32);
    PROBE(lane / 4 * 32);
    PROBE(lane / 8 * 32);
    PROBE(lane / 16 * 32);
    PROBE(lane % 2 * 32);
    PROBE(lane % 4 * 32);
    PROBE(lane % 8);
    PROBE(lane % 8 * 32);
    PROBE(lane % 16);
    PROBE(lane % 16 * 32);
    PROBE(lane % 2 * 16 + lane / 2);
    PROBE(lane % 8 * 4 + lane / 8);
    PROBE(lane < 8 ? lane * 32 : -1);
    PROBE(lane < 16 ? lane : -1);
    PROBE(lane < 16 ? lane * 32 : -1);
    PROBE(lane % 2 ? -1 : lane * 32);
    PROBE(lane % 4 ? -1 : lane * 32);
    PROBE(lane % 8 ? -1 : lane * 32);
    PROBE(lane % 16 ? -1 : lane * 32);
    PROBE(lane < 16 ? lane / 2 * 32 : (lane / 4 * 2 + lane % 2) * 32);
}

/* Random elements, which neighbouring lanes often share, with some of the lanes left out. */
static void add_random_pattern(unsigned seed) {
    Random random = {seed};
    uint64_t range = (uint64_t)4 << random_next(&random) % 7;
    uint64_t step = (uint64_t)1 << random_next(&random) % 4;
    static const int SHARED_BITS[] = {0, 0, 0, 1, 2, 3, 4, 8, 16};
    int shared_bits = SHARED_BITS[random_next(&random) % 9];
    uint64_t absent = seed % 2 ? 0 : random_next(&random);
    for (int more = 0; more < 2 && seed % 4 == 0; more++)
        absent |= random_next(&random);
    int elements[WARP];
    for (int lane = 0; lane < WARP; lane++)
        elements[lane] = (int)(random_next(&random) % range * step);
    PROBE(absent >> lane & 1 ? -1 : elements[lane & ~shared_bits]);
}

static void run_copies(void) {
    float *out = (float *)to, *in = (float *)from;
    RUN(copy<<<BLOCKS, THREADS>>>(out, in, 1, 0, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>(out, in, 1, 3, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>(out, in, 2, 0, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>(out, in, 32, 0, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>(out, in, 1, 0, 777));
    RUN(copy<<<BLOCKS, 50>>>(out, in, 1, 0, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>((char *)to, (char *)from, 1, 0, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>((short *)to, (short *)from, 3, 1, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>((double *)to, (double *)from, 1, 1, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>((float4 *)to, (float4 *)from, 1, 0, COUNT));
    RUN(copy<<<BLOCKS, THREADS>>>((float4 *)to, (float4 *)from, 1, 1, COUNT));
    RUN(structs<<<BLOCKS, THREADS>>>((Particle *)to, (Particle *)from));
}

static void run_kernels(void) {
    float *out = (float *)to, *in = (float *)from;
    double *wide_out = (double *)to, *wide_in = (double *)from;
    dim3 halves(SIDE / WARP, SIDE / WARP), square(WARP, WARP), tiles(3, 3), tile(TILE, TILE);
    RUN(broadcast<<<BLOCKS, THREADS>>>(out, in, COUNT));
    RUN(broadcast<<<BLOCKS, THREADS>>>(out, in, 3));
    RUN(grid_stride<<<BLOCKS, THREADS>>>(out, in, 10000));
    RUN(chunk_each<<<BLOCKS, THREADS>>>(out, in, 7));
    RUN(divergent<<<BLOCKS, THREADS>>>(out, in));
    RUN(predicated<<<BLOCKS, THREADS>>>(out, in, 40));
    RUN(stencil<<<BLOCKS, THREADS>>>(out, in));
    RUN(variables<<<BLOCKS, THREADS>>>(out));
    RUN(local_array<<<BLOCKS, THREADS>>>(out, (int *)from));
    RUN(histogram<<<BLOCKS, THREADS>>>((int *)to, (int *)from));
    RUN(generic_pointer<<<BLOCKS, THREADS>>>(out, in, 0));
    RUN(generic_pointer<<<BLOCKS, THREADS>>>(out, in, 20));
    RUN(generic_pointer<<<BLOCKS, THREADS>>>(out, in, WARP));
    RUN(transpose_directly<<<halves, square>>>(out, in));
    RUN(transpose<float, 0><<<halves, square>>>(out, in));
    RUN(transpose<float, 1><<<halves, square>>>(out, in));
    RUN(transpose<double, 0><<<halves, square>>>(wide_out, wide_in));
    RUN(transpose<double, 1><<<halves, square>>>(wide_out, wide_in));
    RUN(matmul<<<tiles, tile>>>(out, in, in, 45, false));
    RUN(matmul<<<tiles, tile>>>(out, in, in, 45, true));
    RUN(tiled<false><<<tiles, tile>>>(out, in, in, 48));
    RUN(tiled<false><<<tiles, tile>>>(out, in, in, 45));
    RUN(tiled<true><<<tiles, tile>>>(out, in, in, 48));
    RUN(reduce<float, true><<<BLOCKS, THREADS>>>(out, in));
    RUN(reduce<float, false><<<BLOCKS, THREADS>>>(out, in));
    RUN(reduce<double, true><<<BLOCKS, THREADS>>>(wide_out, wide_in));
    RUN(reduce<double, false><<<BLOCKS, THREADS>>>(wide_out, wide_in));
    RUN(reduce_by_shuffles<<<BLOCKS, THREADS>>>(out, in));
}

int main(void) {
    CUDA_CHECK(cudaMalloc(&to, BUFFER_BYTES));
    CUDA_CHECK(cudaMalloc(&from, BUFFER_BYTES));
    CUDA_CHECK(cudaMemset(to, 0, BUFFER_BYTES));
    CUDA_CHECK(cudaMemset(from, 0, BUFFER_BYTES));
    run_copies();
    run_kernels();
    add_regular_patterns();
    run_probes("regular");
    for (unsigned seed = 0; seed < MAX_PATTERNS; seed++)
        add_random_pattern(seed);
    run_probes("random");
    CUDA_CHECK(cudaFree(to));
    CUDA_CHECK(cudaFree(from));
    return 0;
}
