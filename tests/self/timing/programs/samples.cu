/* usage: samples NAME
 * Launches that a sample must cope with, which main() names. Any other name makes one between two
 * events. */
#include "cuda_check.h"

#include <string.h>
#include <sys/resource.h>

enum { THREADS = 256, CHAINED_BLOCKS = 100000, TILE = 4096, TILES = 8192, WORKERS = 1056 };

__global__ void increment(float *values) {
    values[(size_t)blockIdx.x * blockDim.x + threadIdx.x] += 1;
}

__global__ void wait_for_neighbour(volatile int *done) {
    while (blockIdx.x > 0 && !done[blockIdx.x - 1])
        continue;
    done[blockIdx.x] = 1;
}

__global__ void count_far(volatile unsigned *result, unsigned long long steps) {
    for (unsigned long long step = 0; step < steps; step++)
        result[0] = result[1] * 3 + (unsigned)step;
}

__global__ void count_in_fixed_bin(int *bins) {
    atomicAdd(&bins[1], 1);
}

__global__ void count_in_keyed_bin(int *bins, const int *keys) {
    atomicAdd(&bins[keys[threadIdx.x]], 1);
}

static __device__ unsigned drawn_tiles;

static __device__ unsigned draw_tile(void) {
    __shared__ unsigned tile;
    __syncthreads();
    if (threadIdx.x == 0)
        tile = atomicAdd(&drawn_tiles, 1);
    __syncthreads();
    return tile;
}

static __device__ void increment_tile(float *values, size_t tile) {
    for (int i = 0; i < TILE; i += THREADS)
        values[tile * TILE + i + threadIdx.x] += 1;
}

__global__ void take_own_tile(float *values) {
    increment_tile(values, blockIdx.x);
}

__global__ void take_one_tile(float *values) {
    increment_tile(values, draw_tile());
}

__global__ void take_tiles(float *values) {
    for (unsigned tile = draw_tile(); tile < TILES; tile = draw_tile())
        increment_tile(values, tile);
}

/* No queue: the first block really has nearly all the work. */
__global__ void add_tiles_to_list(float *values) {
    for (int i = 0; i < (blockIdx.x == 0 ? TILES / 4 : 1); i++)
        increment_tile(values, draw_tile());
}

__global__ void leave_it_to(unsigned block, float *values) {
    for (int tile = 0; blockIdx.x == block && tile < TILES / 32; tile++)
        increment_tile(values, tile);
}

/* The blocks' lengths fall from the last to the first, evenly or by a power law. */
__global__ void count_unevenly(volatile unsigned *result, bool is_power_law) {
    unsigned more = is_power_law ? 16 * gridDim.x / (gridDim.x - blockIdx.x) : blockIdx.x / 64;
    for (unsigned step = 0; step < 64 + more; step++)
        result[blockIdx.x] += step;
}

__global__ void wait_cycles(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;)
        continue;
}

static float between_events(float *values) {
    cudaEvent_t start, stop;
    float ms = 0;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    CUDA_CHECK(cudaEventRecord(start));
    count_far<<<1, 1>>>((unsigned *)values, 20000);
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return ms;
}

static void print_multiprocessors(void) {
    int count = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
    printf("%d multiprocessors\n", count);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    bool is_vast = strcmp(argv[1], "vast") == 0;
    size_t count = is_vast ? (size_t)1 << 32 : (size_t)TILE * TILES;
    float *values = NULL;
    CUDA_CHECK(cudaMalloc(&values, count * sizeof *values));
    CUDA_CHECK(cudaMemset(values, 0, count * sizeof *values));
    if (is_vast)
        increment<<<count / THREADS, THREADS>>>(values);
    else if (strcmp(argv[1], "chain") == 0)
        wait_for_neighbour<<<CHAINED_BLOCKS, 1>>>((int *)values);
    else if (strcmp(argv[1], "long") == 0)
        count_far<<<1, 1>>>((unsigned *)values, 1ULL << 40);
    else if (strcmp(argv[1], "fixed-bin") == 0)
        count_in_fixed_bin<<<2000, THREADS>>>((int *)values);
    else if (strcmp(argv[1], "keyed-bin") == 0)
        count_in_keyed_bin<<<2000, THREADS>>>((int *)values + THREADS, (int *)values);
    else if (strcmp(argv[1], "tiles") == 0)
        take_own_tile<<<TILES, THREADS>>>(values);
    else if (strcmp(argv[1], "tickets") == 0)
        take_one_tile<<<TILES, THREADS>>>(values);
    else if (strcmp(argv[1], "queue") == 0)
        take_tiles<<<WORKERS, THREADS>>>(values);
    else if (strcmp(argv[1], "list") == 0)
        add_tiles_to_list<<<WORKERS, THREADS>>>(values);
    else if (strcmp(argv[1], "first") == 0 || strcmp(argv[1], "last") == 0)
        leave_it_to<<<WORKERS, THREADS>>>(argv[1][0] == 'f' ? 0 : WORKERS - 1, values);
    else if (strcmp(argv[1], "power-law") == 0 || strcmp(argv[1], "triangle") == 0)
        count_unevenly<<<TILES, 1>>>((unsigned *)values, argv[1][0] == 'p');
    else if (strcmp(argv[1], "fill") == 0)
        print_multiprocessors();
    else if (strcmp(argv[1], "delay") == 0)
        wait_cycles<<<4, 64>>>(1980000);
    else
        printf("%.1f us between events\n", 1e3 * between_events(values));
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaFree(values));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%ld MiB resident\n", usage.ru_maxrss / 1024);
    return 0;
}
