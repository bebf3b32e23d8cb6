/* The product of the slabs that tensor_split.cuh makes, in half precision.
 *
 * Hopper (sm_90a) uses wgmma, and the other generations mma.sync.
 */
#ifndef TENSOR_HALF_CUH
#define TENSOR_HALF_CUH

#include "tensor_split.cuh"

#include <cuda_pipeline_primitives.h>

namespace halves {

enum { STAGES = 3 }; /* slabs of each matrix in shared memory */
enum { BAND = 8 };   /* rows of tiles that run together, and so share B in the L2 cache */
enum { WARP = 32, THREADS = 256, SUMS = BM * BN / THREADS };

typedef struct {
    Slab a, b;
} Stage;

/* Both instructions deal out C alike. A warp has 16 rows, in blocks of 8 columns. Of block j, lane
 * l has sums[4j] and sums[4j + 1] side by side at row l / 4 and column 2·(l % 4), and the next two
 * sums 8 rows below.
 *
 * multiply_add() adds the product of two octets of A and two of B to the sums, or with `is_first`
 * replaces them. It may go on in the background until await_products(). */
enum { NEXT_OCTET = 2 * BM };

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

/* Tells wgmma where an operand starts, how far on its next octet is, and how far its next 8 lines,
 * all in units of 16 bytes. */
static __device__ uint64_t describe(const uint4 *start) {
    return __cvta_generic_to_shared(start) / 16 | (uint64_t)NEXT_OCTET << 16 | (uint64_t)8 << 32;
}

#define FOUR(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3])
#define SIXTEEN(i) FOUR(i), FOUR((i) + 4), FOUR((i) + 8), FOUR((i) + 12)
#define ALL_SUMS SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48)

/* Four warps issue one instruction together, which reads shared memory by itself. */
static __device__ void multiply_add(float (&sums)[SUMS], const uint4 *a, const uint4 *b,
                                    bool is_first) {
    unsigned first_row = threadIdx.x / (4 * WARP) * 64;
    asm volatile("{ .reg .pred keep; setp.eq.s32 keep, %66, 0;"
                 "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
                 " %0,  %1,  %2,  %3,  %4,  %5,  %6,  %7,  %8,  %9, %10, %11, %12, %13, %14, %15,"
                 "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31,"
                 "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
                 "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
                 "}, %64, %65, keep, 1, 1, 0, 0; }"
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
static __device__ void multiply_add(float (&sums)[SUMS], const uint4 *a, const uint4 *b,
                                    bool is_first) {
    unsigned lane = threadIdx.x % WARP, first_row = threadIdx.x / WARP * 16;
    const uint32_t *rows = (const uint32_t *)(a + first_row) + lane;
#pragma unroll
    for (int j = 0; j < BN / 8; j++) {
        const uint32_t *cols = (const uint32_t *)(b + 8 * j) + lane;
        float *four = &sums[4 * j];
        if (is_first)
            four[0] = four[1] = four[2] = four[3] = 0.0f;
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(four[0]), "+f"(four[1]), "+f"(four[2]), "+f"(four[3])
            : "r"(rows[0]), "r"(rows[WARP]), "r"(rows[4 * NEXT_OCTET]),
              "r"(rows[4 * NEXT_OCTET + WARP]), "r"(cols[0]), "r"(cols[4 * NEXT_OCTET]));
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
    for (int octet = 0; octet < OCTETS; octet += 2) {
        multiply_add(sums, a->octets[octet][LOW], b->octets[octet][HIGH], octet == 0);
        multiply_add(sums, a->octets[octet][HIGH], b->octets[octet][LOW], false);
    }
#pragma unroll
    for (int octet = 0; octet < OCTETS; octet += 2)
        multiply_add(sums, a->octets[octet][HIGH], b->octets[octet][HIGH], false);
    end_products();
}

static __device__ void start_copy(Slab *to, const Slab *from) {
#pragma unroll
    for (int i = 0; i < sizeof(Slab) / sizeof(uint4); i += THREADS)
        __pipeline_memcpy_async((uint4 *)to + i + threadIdx.x,
                                (const uint4 *)from + i + threadIdx.x, sizeof(uint4));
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

/* A faint element is off by at most 2⁻²⁵, and is multiplied by less than 2¹⁵. The total is no more
 * than the sum of its terms' sizes, so it is safe if all of that is within 16 of its roundings. */
static __device__ bool is_safe(float total, Line row, Line col) {
    return (float)(row.faint_count + col.faint_count) * 0x1p-10f <= 16 * 0x1p-24f * fabsf(total);
}

static __global__ void __launch_bounds__(THREADS)
    kernel(Product x, const Line *__restrict__ lines, const Slab *all_slabs, int *is_unsafe) {
    extern __shared__ __align__(128) Stage stages[];
    int tile_row = blockIdx.z * BAND + blockIdx.x, tile_col = blockIdx.y;
    int a_tiles = pieces(x.n, BM), slabs = pieces(x.m, BK);
    if (tile_row >= a_tiles)
        return;
    const Slab *a = &all_slabs[tile_row * slabs], *b = &all_slabs[(a_tiles + tile_col) * slabs];
    for (int slab = 0; slab < STAGES - 1; slab++)
        start_stage(stages, a, b, slab, slabs);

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

    /* By way of shared memory, a warp stores along the rows, and in a loop that is short. */
    auto *tile = (float(*)[BN + 8]) stages;
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    __syncthreads(); /* the totals take the place of the stages */
#pragma unroll
    for (int i = 0; i < SUMS; i += 2)
        *(float2 *)&tile[16 * warp + lane / 4 + i % 4 * 4][i / 4 * 8 + lane % 4 * 2] = {
            totals[i], totals[i + 1]};
    __syncthreads();
    bool are_safe = true;
    int top = tile_row * BM, left = tile_col * BN;
#pragma unroll 4
    for (int down = warp; down < min(x.n - top, BM); down += THREADS / WARP)
#pragma unroll
        for (int i = 0; i < BN; i += WARP) {
            int row = top + down, col = left + lane + i;
            Line of_a = lines[row], of_b = lines[a_tiles * BM + col];
            float total = tile[down][lane + i];
            are_safe &= col >= x.p || is_safe(total, of_a, of_b);
            total = ldexpf(total, -of_a.shift - of_b.shift);
            if (col < x.p)
                x.c[row * x.p + col] = total;
        }
    are_safe = __syncthreads_and(are_safe);
    if (threadIdx.x == 0)
        is_unsafe[tile_row * gridDim.y + tile_col] = !are_safe;
}

/* Sets a flag for each tile of C, which says whether it must be computed again in another way. */
static void multiply(Product x, int *is_unsafe) {
    size_t tiles = pieces(x.n, BM) + pieces(x.p, BN), slab_count = tiles * pieces(x.m, BK);
    size_t line_bytes = tiles * BM * sizeof(Line);
    static Scratch scratch;
    Slab *slabs = (Slab *)at_least(slab_count * sizeof(Slab) + line_bytes, &scratch);
    Line *lines = (Line *)&slabs[slab_count];
    split_kernel<<<tiles * BM / LINES, dim3(LINES, IN_LINE)>>>(x, lines, slabs);
    CUDA_CHECK_LAUNCH();

    /* A block must ask for more than 48 KB of shared memory. */
    const int bytes = STAGES * sizeof(Stage);
    static const cudaError_t allowed =
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    CUDA_CHECK(allowed);
    dim3 grid(BAND, pieces(x.p, BN), pieces(x.n, BAND * BM));
    kernel<<<grid, THREADS, bytes>>>(x, lines, slabs, is_unsafe);
    CUDA_CHECK_LAUNCH();
}

/* Fitted to Hopper, as an Option's costs are: the launches, the splitting, and the tiles. */
static double expected_us(Product x) {
    int a_tiles = pieces(x.n, BM), b_tiles = pieces(x.p, BN);
    int rounds = pieces(a_tiles * b_tiles, processor_count());
    return 2.2 + 4e-4 * (a_tiles + b_tiles) * x.m + rounds * (7.7 + 0.0187 * x.m);
}

} // namespace halves

#endif
