/* C (n×p) = A (n×m) · B (m×p) on tensor cores, as accurately as in float.
 *
 * Tensor cores multiply TF32 numbers, which keep 11 of a float's 24 bits and all of its range. So
 * each operand is split as high + low, both TF32, and
 *
 *     a·b ≈ a_low·b_high + a_high·b_low + a_high·b_high.
 *
 * The fourth product is below 2⁻²² of the whole. Three products can pay only where TF32 is well
 * over three times as fast as float, as it is on data-centre cards.
 *
 * It runs on Ampere (sm_80) and later. Hopper (sm_90a) uses wgmma, and the others mma.sync.
 */
#include "cuda_check.h"
#include "matmul.h"

#include <cuda_pipeline_primitives.h>
#include <stdint.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#error "TF32 needs a GPU of the Ampere generation (sm_80) or later"
#endif

enum { TILE = 128 }; /* a block owns TILE × TILE of C */
enum { DEPTH = 16 }; /* and goes along m by this much at a time */
enum { STAGES = 3 }; /* slabs of each matrix in shared memory */
enum { BAND = 8 };   /* rows of tiles that run together, and so share B in the L2 cache */
enum { WARP = 32, THREADS = 256, QUADS = DEPTH / 4 };
enum { SUMS = TILE * TILE / THREADS };
enum { HIGH, LOW };

/* DEPTH elements of each of TILE lines, which are rows of A or columns of B. Eight lines of one
 * quad, 128 bytes in a row, are the unit that tensor cores read. */
typedef struct {
    float4 quads[QUADS][2][TILE]; /* [k / 4][HIGH or LOW][line] */
} Slab;

typedef struct {
    Slab a, b;
} Stage;

static __device__ float nearest_tf32(float x) {
    const uint32_t dropped = (1U << 13) - 1;
    float nearest = __uint_as_float((__float_as_uint(x) + dropped / 2) & ~dropped);
    return isinf(nearest) ? __uint_as_float(__float_as_uint(x) & ~dropped) : nearest;
}

/* Splits a matrix into slabs, one for each block, padded with zeros. So the main kernel has no edge
 * to mind until it stores, and copies a slab in one piece. */
__global__ void split_kernel(const float *matrix, int lines, int m, size_t line_step, size_t k_step,
                             Slab *slabs) {
    int quad = threadIdx.x;
    int line = blockIdx.y * TILE + threadIdx.y;
    float high[4], low[4];
    for (int i = 0; i < 4; i++) {
        int k = blockIdx.x * DEPTH + 4 * quad + i;
        float x = line < lines && k < m ? matrix[line * line_step + k * k_step] : 0.0f;
        high[i] = nearest_tf32(x);
        low[i] = nearest_tf32(x - high[i]);
    }
    Slab *slab = &slabs[blockIdx.y * gridDim.x + blockIdx.x];
    slab->quads[quad][HIGH][threadIdx.y] = make_float4(high[0], high[1], high[2], high[3]);
    slab->quads[quad][LOW][threadIdx.y] = make_float4(low[0], low[1], low[2], low[3]);
}

/* Both instructions deal out C alike. A warp has 16 rows, in blocks of 8 columns. Of block j, lane
 * l has sums[4j] and sums[4j + 1] side by side at row l / 4 and column 2·(l % 4), and the next two
 * sums 8 rows below.
 *
 * multiply_add() adds the product of two quads of A and two of B to the sums, or with `is_first`
 * replaces them. It may go on in the background until await_products(). */
enum { NEXT_QUAD = 2 * TILE };

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

/* Tells wgmma where an operand starts, how far on its next quad is, and how far its next 8 lines,
 * all in units of 16 bytes. */
static __device__ uint64_t describe(const float4 *start) {
    return __cvta_generic_to_shared(start) / 16 | (uint64_t)NEXT_QUAD << 16 | (uint64_t)8 << 32;
}

#define FOUR(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3])
#define SIXTEEN(i) FOUR(i), FOUR((i) + 4), FOUR((i) + 8), FOUR((i) + 12)
#define ALL_SUMS SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48)

/* Four warps issue one instruction together, which reads shared memory by itself. */
static __device__ void multiply_add(float (&sums)[SUMS], const float4 *a, const float4 *b,
                                    bool is_first) {
    unsigned first_row = threadIdx.x / (4 * WARP) * 64;
    asm volatile("{ .reg .pred keep; setp.eq.s32 keep, %66, 0;"
                 "wgmma.mma_async.sync.aligned.m64n128k8.f32.tf32.tf32 {"
                 " %0,  %1,  %2,  %3,  %4,  %5,  %6,  %7,  %8,  %9, %10, %11, %12, %13, %14, %15,"
                 "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31,"
                 "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
                 "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
                 "}, %64, %65, keep, 1, 1; }"
                 : ALL_SUMS
                 : "l"(describe(a + first_row)), "l"(describe(b)), "r"((int)is_first));
}

/* wgmma reads shared memory by a path of its own, which a barrier alone does not order. */
static __device__ void publish_copies(void) {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

static __device__ void begin_products(void) {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

static __device__ void end_products(void) {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/* Naming the sums keeps the compiler from reading them any earlier. */
static __device__ void await_products(float (&sums)[SUMS]) {
    asm volatile("wgmma.wait_group.sync.aligned 0;" : ALL_SUMS::"memory");
}

#else

/* One warp issues an instruction for each block of 8 columns, and its lanes load the operands. */
static __device__ void multiply_add(float (&sums)[SUMS], const float4 *a, const float4 *b,
                                    bool is_first) {
    unsigned lane = threadIdx.x % WARP, first_row = threadIdx.x / WARP * 16;
    const uint32_t *rows = (const uint32_t *)(a + first_row) + lane;
#pragma unroll
    for (int j = 0; j < TILE / 8; j++) {
        const uint32_t *cols = (const uint32_t *)(b + 8 * j) + lane;
        float *four = &sums[4 * j];
        if (is_first)
            four[0] = four[1] = four[2] = four[3] = 0.0f;
        asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32"
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(four[0]), "+f"(four[1]), "+f"(four[2]), "+f"(four[3])
            : "r"(rows[0]), "r"(rows[WARP]), "r"(rows[4 * NEXT_QUAD]),
              "r"(rows[4 * NEXT_QUAD + WARP]), "r"(cols[0]), "r"(cols[4 * NEXT_QUAD]));
    }
}

static __device__ void publish_copies(void) {}
static __device__ void begin_products(void) {}
static __device__ void end_products(void) {}
static __device__ void await_products(float (&)[SUMS]) {}

#endif

/* The small products go first, while the sums are small enough to keep their last bits. */
static __device__ void multiply_slabs(float (&sums)[SUMS], const Slab *a, const Slab *b) {
    begin_products();
#pragma unroll
    for (int quad = 0; quad < QUADS; quad += 2) {
        multiply_add(sums, a->quads[quad][LOW], b->quads[quad][HIGH], quad == 0);
        multiply_add(sums, a->quads[quad][HIGH], b->quads[quad][LOW], false);
    }
#pragma unroll
    for (int quad = 0; quad < QUADS; quad += 2)
        multiply_add(sums, a->quads[quad][HIGH], b->quads[quad][HIGH], false);
    end_products();
}

static __device__ void start_copy(Slab *to, const Slab *from) {
#pragma unroll
    for (int i = 0; i < sizeof(Slab) / sizeof(float4); i += THREADS)
        __pipeline_memcpy_async((float4 *)to + i + threadIdx.x,
                                (const float4 *)from + i + threadIdx.x, sizeof(float4));
}

/* Past the last slab the batch is empty, so that counting batches stays simple. */
static __device__ void start_stage(Stage *stages, const Slab *a, const Slab *b, int slab,
                                   int slabs) {
    if (slab < slabs) {
        start_copy(&stages[slab % STAGES].a, &a[slab]);
        start_copy(&stages[slab % STAGES].b, &b[slab]);
    }
    __pipeline_commit();
}

__global__ void __launch_bounds__(THREADS)
    tensor_kernel(const Slab *a, const Slab *b, float *c, int n, int slabs, int p) {
    extern __shared__ __align__(128) Stage stages[];
    size_t tile_row = blockIdx.z * BAND + blockIdx.x, tile_col = blockIdx.y;
    if (tile_row * TILE >= n)
        return;
    a += tile_row * slabs;
    b += tile_col * slabs;
    for (int slab = 0; slab < STAGES - 1; slab++)
        start_stage(stages, a, b, slab, slabs);

    /* A tensor core truncates its sum, always towards zero, and along all of m that would add up to
     * many times float's error. So it sums only one slab, and the float units keep the totals. */
    float sums[SUMS] = {}, totals[SUMS] = {};
    for (int slab = 0; slab < slabs; slab++) {
        __pipeline_wait_prior(STAGES - 2);
        publish_copies();
        __syncthreads(); /* this stage is whole, and everyone is done with the one before */
        multiply_slabs(sums, &stages[slab % STAGES].a, &stages[slab % STAGES].b);
        start_stage(stages, a, b, slab + STAGES - 1, slabs);
        await_products(sums);
#pragma unroll
        for (int i = 0; i < SUMS; i++)
            totals[i] += sums[i];
    }

    unsigned warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
#pragma unroll
    for (int i = 0; i < SUMS; i++) {
        size_t row = tile_row * TILE + 16 * warp + lane / 4 + 8 * (i / 2 % 2);
        size_t col = tile_col * TILE + 8 * (i / 4) + 2 * (lane % 4) + i % 2;
        if (row < n && col < p)
            c[row * p + col] = totals[i];
    }
}

static unsigned pieces(unsigned whole, unsigned piece) {
    return (whole + piece - 1) / piece;
}

static Slab *split(const float *matrix, int lines, int m, size_t line_step, size_t k_step) {
    dim3 grid(pieces(m, DEPTH), pieces(lines, TILE));
    Slab *slabs;
    CUDA_CHECK(cudaMallocAsync(&slabs, sizeof(Slab) * grid.x * grid.y, 0));
    split_kernel<<<grid, dim3(QUADS, TILE)>>>(matrix, lines, m, line_step, k_step, slabs);
    CUDA_CHECK_LAUNCH();
    return slabs;
}

void matmul_tensor(const float *a, const float *b, float *c, int n, int m, int p) {
    /* Getting memory from the driver can take as long as the product, so the pool is to keep it. */
    int device;
    cudaMemPool_t pool;
    uint64_t all = UINT64_MAX;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetMemPool(&pool, device));
    CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &all));
    Slab *a_slabs = split(a, n, m, m, 1);
    Slab *b_slabs = split(b, p, m, 1, p);

    /* A block must ask for more than 48 KB of shared memory. */
    const int bytes = STAGES * sizeof(Stage);
    CUDA_CHECK(
        cudaFuncSetAttribute(tensor_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    dim3 grid(BAND, pieces(p, TILE), pieces(n, BAND * TILE));
    tensor_kernel<<<grid, THREADS, bytes>>>(a_slabs, b_slabs, c, n, (int)pieces(m, DEPTH), p);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFreeAsync(a_slabs, 0));
    CUDA_CHECK(cudaFreeAsync(b_slabs, 0));
}
