/* Turns A and B into pairs of halves, laid out as the tensor cores read them.
 *
 * A half has TF32's 11 bits and is multiplied twice as fast, but it ends at 2¹⁶. So each *line*, a
 * row of A or a column of B, is scaled by the power of two that puts its largest element just below
 * 2¹⁵. An element that is then below 2⁻³ is *faint*: its low part underflows, and it may be off by
 * 2⁻²⁵. Those are counted, so that the product can tell whether they mattered.
 */
#ifndef TENSOR_SPLIT_CUH
#define TENSOR_SPLIT_CUH

#include "parts.cuh"

#include <cuda_fp16.h>

namespace halves {

enum { BM = 128, BN = BM, BK = 32 };
enum { OCTETS = BK / 8 }; /* eight halves are 16 bytes */
enum { HIGH, LOW };

/* BK elements of each of BM lines. One octet of eight lines, 128 bytes in a row, is the unit that
 * tensor cores read. */
typedef struct {
    uint4 octets[OCTETS][2][BM]; /* [k / 8][HIGH or LOW][line] */
} Slab;

typedef struct alignas(8) {
    int largest; /* the bits of a size, which are ordered as the sizes are */
    int faint_count;
} Line;

/* The power of two by which a line is scaled. It stops at the largest that a float holds. */
static __device__ int shift_of(Line line) {
    return min(14 - ((line.largest >> 23) - 127), 127);
}

/* Both kernels have a block for each slab, A's before B's, and a thread for each octet. Past an
 * edge they see zeros, so the product has no edge to mind until it stores. */
static __device__ void load_octet(float (&octet)[8], Product x) {
    int a_tiles = pieces(x.n, BM);
    bool is_a = blockIdx.y < a_tiles;
    int line = (is_a ? blockIdx.y : blockIdx.y - a_tiles) * BM + threadIdx.y;
#pragma unroll
    for (int i = 0; i < 8; i++) {
        int k = blockIdx.x * BK + threadIdx.x * 8 + i;
        const float *from = is_a ? &x.a[line * x.m + k] : &x.b[k * x.p + line];
        octet[i] = line < (is_a ? x.n : x.p) && k < x.m ? *from : 0.0f;
    }
}

static __global__ void measure_kernel(Product x, Line *lines) {
    float octet[8], largest = 0.0f;
    load_octet(octet, x);
#pragma unroll
    for (int i = 0; i < 8; i++)
        largest = fmaxf(largest, fabsf(octet[i]));
    for (int distance = 1; distance < OCTETS; distance *= 2)
        largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, distance));
    if (threadIdx.x == 0)
        atomicMax(&lines[blockIdx.y * BM + threadIdx.y].largest, __float_as_int(largest));
}

static __global__ void split_kernel(Product x, Line *lines, Slab *slabs) {
    Line *line = &lines[blockIdx.y * BM + threadIdx.y];
    float octet[8], scale = __int_as_float((127 + shift_of({line->largest, 0})) << 23);
    load_octet(octet, x);

    alignas(uint4) __half high[8], low[8];
    int faint_count = 0;
#pragma unroll
    for (int i = 0; i < 8; i++) {
        float scaled = octet[i] * scale;
        high[i] = __float2half_rn(scaled);
        low[i] = __float2half_rn(scaled - __half2float(high[i]));
        faint_count += octet[i] != 0.0f && fabsf(scaled) < 0x1p-3f;
    }
    if (faint_count > 0)
        atomicAdd(&line->faint_count, faint_count);
    Slab *slab = &slabs[blockIdx.y * gridDim.x + blockIdx.x];
    slab->octets[threadIdx.x][HIGH][threadIdx.y] = *(const uint4 *)high;
    slab->octets[threadIdx.x][LOW][threadIdx.y] = *(const uint4 *)low;
}

/* The lines must start as zeros. */
static void split(Product x, Line *lines, Slab *slabs) {
    dim3 grid(pieces(x.m, BK), pieces(x.n, BM) + pieces(x.p, BN)), block(OCTETS, BM);
    measure_kernel<<<grid, block>>>(x, lines);
    CUDA_CHECK_LAUNCH();
    split_kernel<<<grid, block>>>(x, lines, slabs);
    CUDA_CHECK_LAUNCH();
}

} // namespace halves

#endif
