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
    int shift; /* the power of two by which it is scaled */
    int faint_count;
} Line;

/* Past an edge there are zeros, so the product has no edge to mind until it stores. */
static __device__ void load_octet(float (&octet)[8], Product x, int line, int first) {
    int col = line - pieces(x.n, BM) * BM;
    const float *from = col < 0 ? &x.a[line * x.m + first] : &x.b[first * x.p + col];
    int step = col < 0 ? 1 : x.p, count = (col < 0 ? line < x.n : col < x.p) ? x.m - first : 0;
#pragma unroll
    for (int i = 0; i < 8; i++)
        octet[i] = i < count ? from[i * step] : 0.0f;
}

/* Eight columns of B fill a sector of the cache. */
enum { LINES = 8, IN_LINE = 64, SPLITTERS = LINES * IN_LINE };

/* A block has whole lines, A's before B's, so that one launch can both measure and split them. */
static __global__ void __launch_bounds__(SPLITTERS)
    split_kernel(Product x, Line *lines, Slab *all_slabs) {
    __shared__ int largest[LINES]; /* the bits of a size, which are ordered as the sizes are */
    int line = blockIdx.x * LINES + threadIdx.x, slabs = pieces(x.m, BK);
    if (threadIdx.y == 0)
        largest[threadIdx.x] = 0;
    __syncthreads();

    float octet[8], size = 0.0f;
#pragma unroll 1
    for (int at = threadIdx.y; at < slabs * OCTETS; at += IN_LINE) {
        load_octet(octet, x, line, 8 * at);
#pragma unroll
        for (int i = 0; i < 8; i++)
            size = fmaxf(size, fabsf(octet[i]));
    }
    atomicMax(&largest[threadIdx.x], __float_as_int(size));
    __syncthreads();
    int shift = min(14 - ((largest[threadIdx.x] >> 23) - 127), 127); /* a float holds no more */
    if (threadIdx.y == 0)
        lines[line] = {shift, 0};

    float scale = __int_as_float((127 + shift) << 23);
    int faint_count = 0;
#pragma unroll 1
    for (int at = threadIdx.y; at < slabs * OCTETS; at += IN_LINE) {
        load_octet(octet, x, line, 8 * at);
        alignas(uint4) __half high[8], low[8];
#pragma unroll
        for (int i = 0; i < 8; i++) {
            float scaled = octet[i] * scale;
            high[i] = __float2half_rn(scaled);
            low[i] = __float2half_rn(scaled - __half2float(high[i]));
            faint_count += octet[i] != 0.0f && fabsf(scaled) < 0x1p-3f;
        }
        Slab *slab = &all_slabs[line / BM * slabs + at / OCTETS];
        slab->octets[at % OCTETS][HIGH][line % BM] = *(const uint4 *)high;
        slab->octets[at % OCTETS][LOW][line % BM] = *(const uint4 *)low;
    }
    __syncthreads(); /* the count has been cleared */
    if (faint_count > 0)
        atomicAdd(&lines[line].faint_count, faint_count);
}

} // namespace halves

#endif
