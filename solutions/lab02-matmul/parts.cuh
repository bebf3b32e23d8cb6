/* How fast.cu and tensor.cu fill the GPU, whatever the sizes.
 *
 * A small C has too few large tiles to keep every multiprocessor busy. Smaller tiles are one cure.
 * The other is to cut the sum along m into parts, one for each blockIdx.z. Each part has a C of its
 * own, and a second kernel adds those up, always in the same order.
 */
#ifndef PARTS_CUH
#define PARTS_CUH

#include "cuda_check.h"

#include <stdint.h>

/* C (n×p) = A (n×m) · B (m×p). An index is below 2³⁰, so an int will do. */
typedef struct {
    const float *a, *b;
    float *c;
    int n, m, p;
} Product;

static __host__ __device__ int pieces(int whole, int piece) {
    return (whole + piece - 1) / piece;
}

static int processor_count(void) {
    int device, processors;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
    return processors;
}

/* Getting memory from the driver can take as long as the product, so the pool is to keep it. */
static void *new_scratch(size_t bytes) {
    int device;
    cudaMemPool_t pool;
    uint64_t all = UINT64_MAX;
    void *scratch;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetMemPool(&pool, device));
    CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &all));
    CUDA_CHECK(cudaMallocAsync(&scratch, bytes, 0));
    return scratch;
}

/* The same split within a block, whose threads form SLICES equal groups. All of them call this. It
 * says whether the caller is of the first group, whose sums have become the totals. The `room` may
 * be shared memory that held something else until now. */
template <int SLICES, int COUNT, int IN_SLICE>
static __device__ bool add_slices(float (&sums)[COUNT], float (*room)[IN_SLICE]) {
    int slice = threadIdx.x / IN_SLICE, thread = threadIdx.x % IN_SLICE;
    __syncthreads();
    if (slice > 0)
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            room[(slice - 1) * COUNT + i][thread] = sums[i];
    __syncthreads();
    if (slice > 0)
        return false;
#pragma unroll
    for (int i = 0; i < (SLICES - 1) * COUNT; i++)
        sums[i % COUNT] += room[i][thread];
    return true;
}

static __global__ void add_parts_kernel(const float *parts, int count, float *c, int size) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= size)
        return;
    float sum = 0.0f;
#pragma unroll 8
    for (int part = 0; part < count; part++)
        sum += parts[part * size + i];
    c[i] = sum;
}

/* A kernel with one shape of tile. Its block z sums `length` terms from z·length on, or those that
 * are left, and stores them in the z-th matrix from x.c on. The costs are fitted to an H100. */
typedef struct {
    void (*launch)(Product x, int length);
    int bm, bn, bk;
    double ps;   /* that a multiprocessor takes for a multiply-add */
    double lead; /* what starting and storing a tile costs, as a number of terms */
    double idle; /* what a multiprocessor loses while it has few blocks, as a number of tiles */
} Option;

typedef struct {
    const Option *option;
    int length;
    double us;
} Plan;

/* The busiest multiprocessor sets the time. Adding parts up costs a launch and their traffic. */
static Plan plan_for(const Option *option, Product x, int parts, int processors) {
    int length = pieces(pieces(x.m, parts), option->bk) * option->bk;
    int rounds = pieces(pieces(x.n, option->bm) * pieces(x.p, option->bn) * parts, processors);
    double tile_ps = option->bm * option->bn * (length + option->lead) * option->ps;
    double adding_ps = parts > 1 ? 4.5e6 + 1.3 * parts * x.n * x.p : 0;
    return {option, length, ((rounds + option->idle) * tile_ps + adding_ps) / 1e6};
}

template <int COUNT> static Plan best_plan(const Option (&options)[COUNT], Product x) {
    enum { MOST_PARTS = 128, MOST_SCRATCH = 1 << 25 /* floats */ };
    int processors = processor_count();
    Plan best = plan_for(options, x, 1, processors);
    for (const Option &option : options)
        for (int parts = 1; parts <= MOST_PARTS; parts += parts < 8 ? 1 : parts) {
            if (parts > 1 && x.n * x.p > MOST_SCRATCH / parts)
                break;
            Plan plan = plan_for(&option, x, parts, processors);
            best = plan.us < best.us ? plan : best;
        }
    return best;
}

static void carry_out(Plan plan, Product x) {
    int count = pieces(x.m, plan.length), size = x.n * x.p;
    if (count == 1)
        return plan.option->launch(x, plan.length);
    Product parts = x;
    parts.c = (float *)new_scratch(sizeof(float) * count * size);
    plan.option->launch(parts, plan.length);
    add_parts_kernel<<<pieces(size, 256), 256>>>(parts.c, count, x.c, size);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFreeAsync(parts.c, 0));
}

#endif
