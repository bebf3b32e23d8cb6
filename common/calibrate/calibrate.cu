/* Measures this machine's GPU for the time model, and prints its card's file; see sim/card.h. */
#include "memory.cuh"
#include "pipes.cuh"

#include <string.h>

__global__ void nothing(void) {}

static void read_limits(SimCard *card, const cudaDeviceProp *device) {
    snprintf(card->title, sizeof card->title, "%.99s", device->name);
    card->multiprocessors = device->multiProcessorCount;
    card->threads_per_sm = device->maxThreadsPerMultiProcessor;
    card->blocks_per_sm = device->maxBlocksPerMultiProcessor;
    card->registers_per_sm = device->regsPerMultiprocessor;
    card->shared_per_sm = (double)device->sharedMemPerMultiprocessor;
    card->l2_bytes = device->l2CacheSize;
}

static void measure_launches(SimCard *card, const cudaDeviceProp *device) {
    enum { LAUNCHES = 200, BLOCKS = 1 << 20, WAVES = 2048, HEAD_START_CYCLES = 8 << 20 };
    auto many = [] {
        for (int i = 0; i < LAUNCHES; i++)
            nothing<<<1, WARP>>>();
    };
    auto delay = [] { spin<<<1, 1>>>(HEAD_START_CYCLES); };
    card->call_us = median_us(many, TIMER_WALL) / LAUNCHES;
    /* Behind a long kernel they queue up, and so the card never waits for the host. */
    card->launch_us = (median_us([=] { delay(), many(); }) - median_us(delay)) / LAUNCHES;
    card->block_ns = 1e3 * median_us([] { nothing<<<BLOCKS, WARP>>>(); }) / BLOCKS;

    /* With all of the shared memory, a block has its multiprocessor to itself. */
    int shared = (int)device->sharedMemPerBlockOptin, blocks = WAVES * device->multiProcessorCount;
    CUDA_CHECK(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, shared));
    card->block_latency =
        median_cycles(card, [=] { nothing<<<blocks, BLOCK, shared>>>(); }) / WAVES;
}

static double round_trip_us(void *device, void *host, size_t bytes) {
    return median_us([=] {
        CUDA_CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
    });
}

static void measure_bus(SimCard *card, void *arena) {
    enum { SHORT = 4 << 10, LONG = 16 << 20 };
    char *pageable = new char[LONG], *pinned = NULL;
    CUDA_CHECK(cudaMallocHost(&pinned, LONG));
    memset(pageable, 1, LONG); /* untouched pages would all be the same one */
    memset(pinned, 1, LONG);
    double shortest = round_trip_us(arena, pinned, SHORT);
    card->copy_us = shortest / 2;
    card->pinned_gbs = 2.0 * LONG / (round_trip_us(arena, pinned, LONG) - shortest) / 1e3;
    card->pageable_gbs = 2.0 * LONG / (round_trip_us(arena, pageable, LONG) - shortest) / 1e3;
    delete[] pageable;
    CUDA_CHECK(cudaFreeHost(pinned));
}

static void print_figure(const char *name, double value, const char *meaning) {
    if (!(value >= 0.001 && value < 1e12)) {
        fprintf(stderr, "error: %s came out as %g; is another program using the GPU?\n", name,
                value);
        exit(EXIT_FAILURE);
    }
    int decimals = value >= 100 || value == floor(value) ? 0 : value >= 1 ? 2 : 3;
    int width = printf("%s %.*f", name, decimals, value);
    printf("%*s%s\n", *meaning ? 36 - width : 0, *meaning ? "# " : "", meaning);
}

int main(void) {
    cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
    unsigned arena_bytes = power_of_two_within(fmin(1 << 30, (double)device.totalGlobalMem / 3));
    unsigned *arena = NULL;
    CUDA_CHECK(cudaMalloc(&arena, arena_bytes));

    SimCard card = {};
    read_limits(&card, &device);
    measure_pipes(&card, (double *)arena);
    CUDA_CHECK(cudaMemset(arena, 0, arena_bytes));
    measure_memory(&card, arena, arena_bytes);
    measure_launches(&card, &device);
    measure_bus(&card, arena);
    CUDA_CHECK(cudaFree(arena));

    printf("# Measured by make calibrate, with CUDA %d.%d. Cycles are a multiprocessor's.\n",
           CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    printf("title %s\n", card.title);
#define PRINT(name, meaning) print_figure(#name, card.name, meaning);
    SIM_CARD_FIGURES(PRINT)
    return 0;
}
