/* How fast.cu and tensor.cu fill the GPU, whatever the sizes.
 *
 * A block for each tile of C leaves multiprocessors idle: most of them if C is small, and some in
 * the last round if it is large. So the phases of all tiles are laid end to end, and cut into equal
 * shares. A share that begins inside a tile puts those sums in a spare tile, and a second kernel
 * adds the spare tiles to C, always in the same order.
 */
#ifndef PARTS_CUH
#define PARTS_CUH

#include "cuda_check.h"

#include <algorithm>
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

template <cudaDeviceAttr ATTRIBUTE> static int of_device(void) {
    static int device, value;
    if (value == 0) {
        CUDA_CHECK(cudaGetDevice(&device));
        CUDA_CHECK(cudaDeviceGetAttribute(&value, ATTRIBUTE, device));
    }
    return value;
}

static const auto processor_count = of_device<cudaDevAttrMultiProcessorCount>;
static const auto most_shared_bytes = of_device<cudaDevAttrMaxSharedMemoryPerBlockOptin>;

/* The GPU idles while the host allocates, so scratch memory is kept for the next call. */
struct Scratch {
    void *start;
    size_t bytes;

    ~Scratch() {
        cudaFree(start); /* unchecked, since CUDA may have shut down first */
    }
};

static void *at_least(size_t bytes, Scratch *scratch) {
    if (bytes > scratch->bytes) {
        CUDA_CHECK(cudaFree(scratch->start));
        CUDA_CHECK(cudaMalloc(&scratch->start, bytes));
        scratch->bytes = bytes;
    }
    return scratch->start;
}

typedef struct {
    int across, phases; /* tiles in a row of C, and phases in a tile */
    int each, total;    /* phases in a block's share, and in all */
    float *spare;       /* a tile for each block */
} Shares;

/* What a block does of one tile: the terms from `first` up to `end`. */
typedef struct {
    int top, left, first, end;
    float *sums; /* where the tile's corner goes */
    int pitch;
} Part;

template <class S, class Work>
static __device__ void for_each_part(Product x, Shares shares, Work work) {
    int at = blockIdx.x * shares.each, stop = min(at + shares.each, shares.total);
    for (int tile = at / shares.phases; at < stop; at = ++tile * shares.phases) {
        int start = tile * shares.phases, end = min(stop - start, shares.phases);
        int top = tile / shares.across * S::BM, left = tile % shares.across * S::BN;
        work(Part{top, left, (at - start) * S::BK, min(end * S::BK, x.m),
                  at == start ? &x.c[top * x.p + left] : &shares.spare[blockIdx.x * S::BM * S::BN],
                  at == start ? x.p : (int)S::BN});
        __syncthreads(); /* the next part takes over the shared memory */
    }
}

template <class S> using Tile = float[S::BM][S::BN];

/* A split along k within a block: its threads form slices, each of which has left a tile of sums in
 * shared memory. Now they all add those up and store them, WIDTH at a time along the rows. */
template <class S, int WIDTH>
static __device__ void store_tiles(const Tile<S> *tiles, Product x, Part part) {
    struct alignas(WIDTH * sizeof(float)) Floats {
        float at[WIDTH];
    };
    enum { ACROSS = S::BN / WIDTH };
    int col = threadIdx.x % ACROSS * WIDTH, rows = min(x.n - part.top, S::BM);
    __syncthreads();
    if (col >= x.p - part.left)
        return;
#pragma unroll 4
    for (int row = threadIdx.x / ACROSS; row < rows; row += S::THREADS / ACROSS) {
        Floats sums = *(const Floats *)&tiles[0][row][col];
#pragma unroll
        for (int slice = 1; slice < S::SLICES; slice++) {
            Floats more = *(const Floats *)&tiles[slice][row][col];
#pragma unroll
            for (int i = 0; i < WIDTH; i++)
                sums.at[i] += more.at[i];
        }
        *(Floats *)&part.sums[row * part.pitch + col] = sums;
    }
}

enum { ADDERS = 256 };

/* blockIdx.x counts the tiles, or the cuts between shares if those are fewer. */
template <class S, int EACH> static __global__ void add_spares_kernel(Product x, Shares shares) {
    int tile =
        shares.each > shares.phases ? (blockIdx.x + 1) * shares.each / shares.phases : blockIdx.x;
    int first = tile * shares.phases / shares.each + 1;
    int last = ((tile + 1) * shares.phases - 1) / shares.each;
    int place = blockIdx.y * EACH * ADDERS + threadIdx.x;
    float sums[EACH], *to[EACH];
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        int row = tile / shares.across * S::BM + (place + i * ADDERS) / S::BN;
        int col = tile % shares.across * S::BN + (place + i * ADDERS) % S::BN;
        to[i] = first <= last && row < x.n && col < x.p ? &x.c[row * x.p + col] : NULL;
        sums[i] = to[i] ? *to[i] : 0.0f;
    }
#pragma unroll 8
    for (int block = first; block <= last; block++)
#pragma unroll
        for (int i = 0; i < EACH; i++)
            sums[i] += to[i] ? shares.spare[block * S::BM * S::BN + place + i * ADDERS] : 0.0f;
#pragma unroll
    for (int i = 0; i < EACH; i++)
        if (to[i])
            *to[i] = sums[i];
}

static Scratch spares;

template <class S>
constexpr int SHARED_BYTES = std::max(S::STAGES * sizeof(typename S::Stage),
                                      S::SLICES * sizeof(Tile<S>));

/* Gives each block `each` phases. */
template <class S, auto KERNEL, class... Arguments>
static void launch_shares(Product x, int each, Arguments... arguments) {
    enum { TILE = S::BM * S::BN, BYTES = SHARED_BYTES<S> };
    static const cudaError_t allowed =
        cudaFuncSetAttribute(KERNEL, cudaFuncAttributeMaxDynamicSharedMemorySize, BYTES);
    CUDA_CHECK(allowed);
    int across = pieces(x.p, S::BN), tiles = across * pieces(x.n, S::BM);
    int phases = pieces(x.m, S::BK), blocks = pieces(tiles * phases, each);
    Shares shares = {across, phases, each, tiles * phases};
    if (blocks > 1 && each % phases != 0)
        shares.spare = (float *)at_least(sizeof(float) * blocks * TILE, &spares);
    KERNEL<<<blocks, S::THREADS, BYTES>>>(x, shares, arguments...);
    CUDA_CHECK_LAUNCH();
    if (!shares.spare)
        return;
    enum { EACH = TILE >= 32 * ADDERS ? 4 : 1 };
    dim3 grid(each > phases ? blocks - 1 : tiles, TILE / (EACH * ADDERS));
    add_spares_kernel<S, EACH><<<grid, ADDERS>>>(x, shares);
    CUDA_CHECK_LAUNCH();
}

/* A kernel with one shape of tile. The costs are fitted to Hopper. */
typedef struct {
    void (*launch)(Product x, int each);
    int bm, bn, bk;
    int bytes;    /* of shared memory */
    int resident; /* blocks that fit on a multiprocessor */
    double ps;    /* that a multiprocessor takes for a multiply-add */
    double lead;  /* what starting and storing a tile costs, as a number of terms */
    double idle;  /* the share that a lone block loses; two lose half as much */
} Option;

typedef struct {
    const Option *option;
    int each;
    double us;
} Plan;

/* Each multiprocessor gets that many shares. With 0, each block gets a whole tile instead. The
 * busiest multiprocessor sets the time, and spare tiles cost a launch, their traffic and a loop. */
static Plan plan_for(const Option *option, Product x, int shares) {
    int processors = processor_count();
    int tiles = pieces(x.n, option->bm) * pieces(x.p, option->bn), phases = pieces(x.m, option->bk);
    int each = shares > 0 ? pieces(tiles * phases, shares * processors) : phases;
    int blocks = pieces(tiles * phases, each), rounds = pieces(blocks, processors);
    if (rounds > option->resident) /* blocks that start together are replaced together */
        rounds = pieces(rounds, option->resident) * option->resident;
    double area = option->bm * option->bn, parts = (double)each / phases + (each % phases != 0);
    double block_ps = area * (each * option->bk + parts * option->lead) * option->ps;
    double slowing = 1 + option->idle / std::min(rounds, option->resident);
    double adding_ps = each % phases != 0 ? 5.1e6 + blocks * (area + 6e4 / tiles) : 0;
    return {option, each, (rounds * block_ps * slowing + adding_ps) / 1e6};
}

/* Only data-centre cards have room for the largest tiles. The last option fits on any. */
template <int COUNT>
static Plan best_plan(const Option (&options)[COUNT], Product x, int room = most_shared_bytes()) {
    Plan best = plan_for(&options[COUNT - 1], x, 0);
    for (const Option &option : options)
        for (int shares = 0; option.bytes <= room && shares <= option.resident; shares++) {
            Plan plan = plan_for(&option, x, shares);
            best = plan.us < best.us ? plan : best;
        }
    return best;
}

#endif
