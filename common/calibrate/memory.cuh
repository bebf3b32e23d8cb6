/* The caches, DRAM and atomics. The arena holds zeros, and a span of it is a power of two long. */
#include "stopwatch.cuh"

enum Use { READ_IN_L1, READ, WRITE, ADD };

static __device__ unsigned scrambled(unsigned number) {
    number = (number ^ number >> 15) * 0x2C1B3C6DU;
    number = (number ^ number >> 12) * 0x297A2D39U;
    return number ^ number >> 15;
}

/* Each address depends on the last load, by way of two instructions. */
template <Use USE>
__global__ void chase(unsigned *arena, unsigned lines, unsigned first, unsigned steps) {
    unsigned found = 0, number = first + blockIdx.x * steps;
#pragma unroll 16
    for (unsigned i = 0; i < steps; i++) {
        unsigned line = scrambled(number + i) & (lines - 1);
        const unsigned *word = &arena[line * (LINE_BYTES / sizeof *arena) + found];
        found = USE == READ_IN_L1 ? __ldca(word) : __ldcg(word);
    }
    *arena = found;
}

/* Threads take neighbouring vectors, round and round a span. */
template <Use USE> __global__ void stream(uint4 *arena, unsigned length, unsigned steps) {
    unsigned seen = 0, at = blockIdx.x * blockDim.x * steps + threadIdx.x;
#pragma unroll 4
    for (unsigned i = 0; i < steps; i++) {
        uint4 *vector = &arena[(at + i * blockDim.x) & (length - 1)], value = {};
        if (USE == READ)
            value = __ldcg(vector);
        else
            __stcg(vector, value);
        seen |= value.x | value.y | value.z | value.w;
    }
    if (seen)
        arena->x = seen;
}

__global__ void copy(uint4 *to, const uint4 *from) {
    unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
    to[at] = from[at];
}

/* Every lane goes to a line of its own. In L1 it also has a bank of its own. */
template <Use USE> __global__ void scatter(unsigned *arena, unsigned words, unsigned steps) {
    unsigned seen = 0, thread = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll 8
    for (unsigned i = 0; i < steps; i++) {
        unsigned at = USE == READ_IN_L1 ? thread * (WARP + 1) + i : scrambled(thread * steps + i);
        unsigned *word = &arena[at & (words - 1)];
        if (USE == WRITE)
            __stcg(word, 0U);
        else if (USE == ADD)
            atomicAdd(word, steps >> 31);
        else
            seen |= USE == READ ? __ldcg(word) : __ldca(word);
    }
    if (seen)
        *arena = seen;
}

/* Blocks of one thread, whose additions cannot be combined. */
template <typename T> __global__ void contend(T *total, T amount, unsigned steps) {
    for (unsigned i = 0; i < steps; i++)
        atomicAdd(total, amount);
}

static unsigned power_of_two_within(double limit) {
    return 1U << (int)log2(limit);
}

static void measure_latencies(SimCard *card, unsigned *arena, unsigned arena_bytes) {
    enum { STEPS = 8192, L1_LINES = 16 };
    unsigned first = 0, l2_lines = power_of_two_within(card->l2_bytes / 32) / LINE_BYTES;
    int sms = (int)card->multiprocessors;
    auto per_step = [=](double cycles) { return cycles / STEPS - 2 * card->fp32_latency; };
    card->l1_latency = per_step(
        median_cycles(card, [=] { chase<READ_IN_L1><<<1, 1>>>(arena, L1_LINES, 0, STEPS); }));
    card->l2_latency =
        per_step(median_cycles(card, [=] { chase<READ><<<sms, 1>>>(arena, l2_lines, 0, STEPS); }));
    card->dram_latency = per_step(median_cycles(card, [&] {
        chase<READ><<<sms, 1>>>(arena, arena_bytes / LINE_BYTES, first += sms * STEPS, STEPS);
    }));
}

template <Use USE>
static double stream_gbs(unsigned *arena, unsigned bytes, int blocks, int threads, unsigned steps) {
    double us = median_us(
        [=] { stream<USE><<<blocks, threads>>>((uint4 *)arena, bytes / sizeof(uint4), steps); });
    return (double)blocks * threads * steps * sizeof(uint4) / us / 1e3;
}

template <Use USE> static double scattered_per_ns(unsigned *arena, unsigned bytes, int blocks) {
    enum { STEPS = 512 };
    double us =
        median_us([=] { scatter<USE><<<blocks, BLOCK>>>(arena, bytes / sizeof *arena, STEPS); });
    return (double)blocks * BLOCK * STEPS / us / 1e3;
}

template <typename T> static double contended_ns(const SimCard *card, unsigned *arena) {
    enum { STEPS = 1024 };
    int blocks = full_grid(card);
    return 1e3 * median_us([=] { contend<<<blocks, 1>>>((T *)arena, (T)0, STEPS); }) / STEPS /
           blocks;
}

static void measure_memory(SimCard *card, unsigned *arena, unsigned arena_bytes) {
    enum { STEPS = 1024, DRAM_STEPS = 8, L1_BYTES = 16 << 10 };
    unsigned in_l2 = power_of_two_within(card->l2_bytes / 5), vectors = arena_bytes / sizeof(uint4);
    int full = full_grid(card);
    double ghz = card->clock_mhz / 1e3;
    measure_latencies(card, arena, arena_bytes);
    card->l1_lines_per_cycle =
        scattered_per_ns<READ_IN_L1>(arena, L1_BYTES, 4 * full) / ghz / card->multiprocessors;
    card->sm_read_bytes_per_cycle =
        stream_gbs<READ>(arena, in_l2, 1, LARGEST_BLOCK, 4 * STEPS) / ghz;
    card->sm_write_bytes_per_cycle =
        stream_gbs<WRITE>(arena, in_l2, 1, LARGEST_BLOCK, 4 * STEPS) / ghz;
    card->l2_read_gbs = stream_gbs<READ>(arena, in_l2, full, BLOCK, STEPS - 1);
    card->l2_write_gbs = stream_gbs<WRITE>(arena, in_l2, full, BLOCK, STEPS - 1);
    card->l2_reads_per_ns = scattered_per_ns<READ>(arena, in_l2, full);
    card->l2_writes_per_ns = scattered_per_ns<WRITE>(arena, in_l2, full);
    card->l2_atomics_per_ns = scattered_per_ns<ADD>(arena, in_l2, full);
    card->dram_gbs = stream_gbs<READ>(arena, arena_bytes, (int)(vectors / BLOCK / DRAM_STEPS),
                                      BLOCK, DRAM_STEPS);
    card->dram_copy_gbs =
        arena_bytes / 1e3 / median_us([=] {
            copy<<<vectors / 2 / BLOCK, BLOCK>>>((uint4 *)arena + vectors / 2, (uint4 *)arena);
        });
    card->dram_reads_per_ns = scattered_per_ns<READ>(arena, arena_bytes, full);
    card->integer_atomic_ns = contended_ns<unsigned>(card, arena);
    card->float_atomic_ns = contended_ns<float>(card, arena);
}
