/* Mistakes with tensor cores and textures. */
#include "scenarios.h"

#include <mma.h>

using namespace nvcuda::wmma;

typedef fragment<matrix_a, 16, 16, 16, half, row_major> Left;
typedef fragment<matrix_b, 16, 16, 16, half, col_major> Right;
typedef fragment<accumulator, 16, 16, 16, int> Integers;
typedef fragment<accumulator, 16, 16, 16, float> Sums;

KERNEL(tile_past_the_end, 1, 32) {
    Integers tile;
    fill_fragment(tile, 1);
    int *last = cell + CELLS - 256;
    store_matrix_sync(last, tile, 16, mem_row_major);
    store_matrix_sync(last, tile, 24, mem_row_major); // tile_past_the_end: out-of-bounds
}

KERNEL(half_a_warp, 1, 16) {
    Integers tile;
    fill_fragment(tile, 1);
    store_matrix_sync(cell, tile, 16, mem_row_major); // half_a_warp: warp-mask
}

KERNEL(guard_by_lane, 1, 32) {
    Integers tile;
    fill_fragment(tile, 1);
    if (ME < 20)
        store_matrix_sync(cell, tile, 16, mem_row_major); // guard_by_lane: warp-mask
}

KERNEL(two_warps_one_tile, 1, 64) {
    Integers tile;
    fill_fragment(tile, ME / 32);
    store_matrix_sync(cell, tile, 16, mem_row_major); // two_warps_one_tile: global-race
}

KERNEL(tile_without_barrier, 1, 64) {
    __shared__ __align__(32) int staged[256];
    Integers tile;
    for (int i = ME; i < 256 && ME < 32; i += 32)
        staged[i] = i;
    load_matrix_sync(tile, staged, 16, mem_row_major); // tile_without_barrier: shared-race
    store_matrix_sync(cell + ME / 32 * 256, tile, 16, mem_row_major);
}

KERNEL(unwritten_factor, 1, 32) {
    Left left;
    Right right;
    Sums sums;
    fill_fragment(sums, 0);
    load_matrix_sync(left, (half *)cell, 16);
    load_matrix_sync(right, (half *)fresh, 16); // unwritten_factor: uninitialized-read
    mma_sync(sums, left, right, sums);
    store_matrix_sync((float *)cell, sums, 16, mem_row_major);
}

static __device__ unsigned shared_address(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

#define LOAD_SQUARE(word, row)                                                                     \
    asm("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"                                     \
        : "=r"(word)                                                                               \
        : "r"(shared_address(row)))

KERNEL(rows_padded_by_a_word, 1, 32) {
    __shared__ __align__(16) int rows[32][5];
    for (int &word : rows[ME])
        word = ME;
    LOAD_SQUARE(cell[ME], rows[ME]); // rows_padded_by_a_word: misaligned
}

static cudaTextureObject_t texture_on(int *memory, size_t count) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {memory, cudaCreateChannelDesc<int>(), count * sizeof(int)};
    cudaTextureDesc reading = {};
    cudaTextureObject_t made = 0;
    cudaCreateTextureObject(&made, &resource, &reading, NULL); // off_the_start: misaligned
    return made;
}

static __global__ void fetch(cudaTextureObject_t from, int *out) {
    // clang-format off
    out[ME] = 3 * tex1Dfetch<int>(from, ME); // unwritten_texels: uninitialized-read; destroyed: use-after-free; freed_texels: use-after-free; never_made: out-of-bounds
    // clang-format on
}

SCENARIO(unwritten_texels) {
    cudaTextureObject_t texture = texture_on(garbage, CELLS);
    fetch<<<1, 4>>>(texture, zeros);
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaDestroyTextureObject(texture));
}

SCENARIO(destroyed) {
    cudaTextureObject_t texture = texture_on(zeros, CELLS);
    CUDA_CHECK(cudaDestroyTextureObject(texture));
    fetch<<<1, 4>>>(texture, garbage);
}

SCENARIO(freed_texels) {
    int *memory;
    CUDA_CHECK(cudaMalloc(&memory, 4 * sizeof(int)));
    cudaTextureObject_t texture = texture_on(memory, 4);
    CUDA_CHECK(cudaFree(memory));
    fetch<<<1, 4>>>(texture, garbage);
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaDestroyTextureObject(texture));
}

SCENARIO(never_made) {
    fetch<<<1, 4>>>(0, garbage);
}

SCENARIO(off_the_start) {
    texture_on(zeros + 1, 4);
}

SCENARIO(array_mistakes) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    const cudaMemcpyKind way = cudaMemcpyDefault;
    cudaArray_t array;
    cudaMallocArray(&array, &format, 4, 4);
    cudaMemcpy2DToArray(array, 0, 0, zeros, 32, 32, 2, way); // array_mistakes: out-of-bounds
    cudaFreeArray(array);
    cudaMemcpy2DToArray(array, 0, 0, zeros, 16, 16, 4, way); // array_mistakes: use-after-free
}

SCENARIO(kept_array) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaArray_t array;
    cudaMallocArray(&array, &format, 4, 4); // kept_array: leak
}
