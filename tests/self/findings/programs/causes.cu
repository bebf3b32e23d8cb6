/* Mistakes whose reports must name their cause, each beside right code that resembles it. */
#include "scenarios.h"

#include <cublas_v2.h>
#include <curand.h>
#include <cusolverDn.h>

/* Keeps more numbers alive than 64 registers hold. */
static __device__ void juggle(int *cell) {
    enum { KEPT = 100 };
    int kept[KEPT];
#pragma unroll
    for (int i = 0; i < KEPT; i++)
        kept[i] = cell[i];
    for (int round = 0; round < cell[KEPT]; round++) {
#pragma unroll
        for (int i = 0; i < KEPT; i++)
            kept[i] = kept[i] * kept[(i + 41) % KEPT] + 1;
    }
#pragma unroll
    for (int i = 1; i < KEPT; i++)
        kept[0] ^= kept[i];
    cell[KEPT + 1 + ME] = kept[0];
}

__global__ void greedy(int *cell) {
    juggle(cell);
}

__global__ void __launch_bounds__(1024) frugal(int *cell) {
    juggle(cell);
}

static cudaFuncAttributes attributes_of(void (*kernel)(int *)) {
    cudaFuncAttributes attributes;
    CUDA_CHECK(cudaFuncGetAttributes(&attributes, kernel));
    return attributes;
}

SCENARIO(one_thread_too_many) {
    greedy<<<1, attributes_of(greedy).maxThreadsPerBlock + 1>>>(zeros);
    puts(cudaGetErrorName(cudaGetLastError()));
}

SCENARIO(registers_that_just_suffice) {
    cudaFuncAttributes needs = attributes_of(greedy);
    int blocks = 0;
    assert(needs.numRegs > 100 && needs.maxThreadsPerBlock <= 512 && needs.localSizeBytes == 0);
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, greedy, 128, 0));
    assert(blocks == needs.maxThreadsPerBlock / 128);
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, greedy, 32, 60000));
    assert(blocks == 0); /* more shared memory than it has opted for */
    greedy<<<1, needs.maxThreadsPerBlock>>>(zeros);
    CUDA_CHECK_LAUNCH();
}

SCENARIO(registers_that_spill) {
    cudaFuncAttributes needs = attributes_of(frugal);
    assert(needs.numRegs <= 64 && needs.localSizeBytes > 0);
    frugal<<<1, 1024>>>(zeros);
    CUDA_CHECK_LAUNCH();
}

/* An array of floats after FIRST others, written four at a time. */
template <int FIRST, int ALIGNMENT> __global__ void widen(int *cell) {
    __shared__ float first[FIRST];
    __shared__ __align__(ALIGNMENT) float second[128];
    if (ME < FIRST)
        first[ME] = (float)ME;
    ((float4 *)second)[ME] = make_float4(1, 2, 3, (float)ME);
    __syncthreads();
    cell[ME] = (int)(first[ME % FIRST] + second[127 - ME]);
}

SCENARIO(vectors_after_an_odd_array) {
    widen<3, 4><<<1, 32>>>(zeros);
}

SCENARIO(vectors_after_an_even_array_or_aligned) {
    widen<4, 4><<<1, 32>>>(zeros);
    widen<3, 16><<<1, 32>>>(zeros);
}

KERNEL(words_found_within_bytes, 1, 32) {
    __shared__ char flags[3];
    __shared__ char bytes[33 * sizeof(int)];
    int *words = (int *)(bytes + (-(uintptr_t)bytes & 3));
    if (ME < 3)
        flags[ME] = 1;
    words[ME] = ME;
    __syncthreads();
    assert(words[31 - ME] == 31 - ME && flags[ME % 3] == 1);
}

template <class Pair> __global__ void add_to(int *cell, Pair pair, const int &amount, int *more) {
    cell[ME] = amount + pair.first + *more;
}

template <class A, class B> struct Pair {
    A first;
    B second;
};

SCENARIO(reference_to_the_host) {
    int amount = 1;
    add_to<<<1, 1>>>(garbage, Pair<int, char>{}, amount, zeros);
    exit(cudaDeviceSynchronize() != cudaSuccess);
}

SCENARIO(pointer_to_the_host) {
    int more = 1;
    add_to<<<1, 1>>>(garbage, Pair<int, char>{}, *zeros, &more);
    exit(cudaDeviceSynchronize() != cudaSuccess);
}

KERNEL(store_under_a_guard, 1, 64) {
    __shared__ int terms[64];
    if (ME < 50)
        terms[ME] = ME;
    __syncthreads();
    cell[ME] = terms[63 - ME] + 1;
}

KERNEL(bins_never_cleared, 1, 64) {
    __shared__ int bins[64];
    bins[ME] += ME;
    __syncthreads();
    cell[ME] = bins[63 - ME];
}

__global__ void double_last(int *cells) {
    cells[CELLS - 1] *= 2; // cleared_by_elements: uninitialized-read
}

SCENARIO(cleared_by_elements) {
    CUDA_CHECK(cudaMemset(garbage, 0, CELLS));
    double_last<<<1, 1>>>(garbage);
}

SCENARIO(cleared_in_halves) {
    for (int half = 0; half < 2; half++)
        CUDA_CHECK(cudaMemset(garbage + half * CELLS / 2, 0, CELLS / 2 * sizeof(int)));
    double_last<<<1, 1>>>(garbage);
}

KERNEL(counting_without_a_barrier, 1, 64) {
    __shared__ int places[64];
    places[ME] = ME;
    cell[1 + ME] = atomicAdd(cell, 1);
    if (ME >= 32)
        cell[100 + ME] = places[ME - 32]; // counting_without_a_barrier: shared-race
}

KERNEL(tile_of_its_own, 1, 64) {
    int tile[64];
    tile[ME] = ME;
    __syncthreads();
    cell[ME] = tile[63 - ME] + 1;
}

__global__ void increase(int *image, size_t row_step) {
    image[BLOCK * row_step + ME]++;
}

enum { WIDTH = 24, HEIGHT = 4 };

static void increase_image(size_t (*row_step)(size_t pitch)) {
    int *image = NULL;
    size_t pitch = 0;
    CUDA_CHECK(cudaMallocPitch(&image, &pitch, WIDTH * sizeof(int), HEIGHT));
    CUDA_CHECK(cudaMemset2D(image, pitch, 0, WIDTH * sizeof(int), HEIGHT));
    increase<<<HEIGHT, WIDTH>>>(image, row_step(pitch));
    CUDA_CHECK(cudaFree(image));
}

SCENARIO(rows_by_width) {
    increase_image([](size_t) -> size_t { return WIDTH; });
}

SCENARIO(pitch_in_elements) {
    increase_image([](size_t pitch) { return pitch; });
}

SCENARIO(rows_by_pitch) {
    increase_image([](size_t pitch) { return pitch / sizeof(int); });
}

/* The 2 by 2 blocks of a 4 by 4 matrix. */
static void multiply_blocks(int left, int right, int result) {
    const float one = 1;
    float *matrix = (float *)zeros;
    cublasHandle_t blas = NULL;
    cublasCreate(&blas);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, matrix + left, 4, matrix + right, 4,
                &one, matrix + result, 4);
    cublasDestroy(blas);
}

SCENARIO(product_over_its_factor) {
    multiply_blocks(0, 8, 9);
}

SCENARIO(product_between_its_factors) {
    multiply_blocks(2, 8, 10);
    multiply_blocks(0, 0, 2);
}

static void sum_after_factoring(cublasFillMode_t fill, int step) {
    const float values[] = {4, 2, 2, 5};
    float *matrix = (float *)zeros;
    float sum = 0;
    cusolverDnHandle_t solver = NULL;
    cublasHandle_t blas = NULL;
    cusolverDnCreate(&solver);
    cublasCreate(&blas);
    CUDA_CHECK(cudaMemcpy(matrix, values, sizeof values, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(garbage, &matrix, sizeof matrix, cudaMemcpyHostToDevice));
    cusolverDnSpotrfBatched(solver, fill, 2, (float **)garbage, 2, garbage + 2, 1);
    cublasSasum(blas, 2, matrix, step, &sum);
    cublasDestroy(blas);
    cusolverDnDestroy(solver);
}

SCENARIO(triangle_used_as_workspace) {
    sum_after_factoring(CUBLAS_FILL_MODE_UPPER, 1);
}

SCENARIO(triangle_that_was_factored) {
    sum_after_factoring(CUBLAS_FILL_MODE_UPPER, 2);
    sum_after_factoring(CUBLAS_FILL_MODE_LOWER, 1);
}

static void generate(curandStatus_t (*create)(curandGenerator_t *, curandRngType_t),
                     curandRngType_t type, size_t count) {
    curandGenerator_t generator = NULL;
    create(&generator, type);
    curandGenerateUniform(generator, (float *)garbage, count);
    curandDestroyGenerator(generator);
    if (cudaDeviceSynchronize())
        exit(EXIT_FAILURE);
}

SCENARIO(random_count_in_bytes) {
    generate(curandCreateGenerator, CURAND_RNG_PSEUDO_DEFAULT, CELLS * sizeof(float));
}

SCENARIO(host_generator_for_the_device) {
    generate(curandCreateGeneratorHost, CURAND_RNG_PSEUDO_DEFAULT, CELLS);
}

SCENARIO(lacking_generator) {
    generate(curandCreateGenerator, CURAND_RNG_QUASI_SOBOL32, CELLS);
}
