/* The units of a multiprocessor. One chain of dependent instructions shows a latency, and many
 * chains side by side show how long each instruction occupies the unit. */
#include "stopwatch.cuh"

enum Operation { FP32, FP64, FP16, INTEGER, SPECIAL, SHUFFLE, TENSOR, BARRIER, LOAD, ATOMIC };
enum { UNROLLED = 32, CHAINS = 4, ROUNDS = 2048 };

struct Chain {
    float real[4];
    double wide;
    unsigned word;
};

/* In PTX, so that the compiler neither drops nor combines the steps. `cell` holds its address. */
template <Operation OPERATION>
static __device__ void step(Chain &chain, unsigned any, unsigned cell) {
    float *x = chain.real;
    if (OPERATION == FP32)
        asm volatile("fma.rn.f32 %0, %0, %1, 0f3F000000;" : "+f"(x[0]) : "f"(__uint_as_float(any)));
    if (OPERATION == FP64)
        asm volatile("fma.rn.f64 %0, %0, %0, %0;" : "+d"(chain.wide));
    if (OPERATION == FP16)
        asm volatile("fma.rn.f16x2 %0, %0, %0, %0;" : "+r"(chain.word));
    if (OPERATION == INTEGER)
        asm volatile("shf.l.wrap.b32 %0, %0, %0, %1;" : "+r"(chain.word) : "r"(any));
    if (OPERATION == SPECIAL)
        asm volatile("ex2.approx.ftz.f32 %0, %0;" : "+f"(x[0]));
    if (OPERATION == SHUFFLE)
        chain.word = __shfl_sync(~0U, chain.word, (int)chain.word);
    if (OPERATION == BARRIER)
        asm volatile("bar.sync 0;");
    if (OPERATION == LOAD)
        asm volatile("ld.volatile.shared.u32 %0, [%0];" : "+r"(chain.word));
    if (OPERATION == ATOMIC)
        asm volatile("red.shared.add.u32 [%0], %1;" ::"r"(cell), "r"(any));
#if __CUDA_ARCH__ >= 800
    if (OPERATION == TENSOR)
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, "
                     "{%4,%4,%4,%4}, {%4,%4}, {%0,%1,%2,%3};"
                     : "+f"(x[0]), "+f"(x[1]), "+f"(x[2]), "+f"(x[3])
                     : "r"(any));
#elif __CUDA_ARCH__ >= 750
    for (int half = 0; half < 2 && OPERATION == TENSOR; half++)
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, "
                     "{%4}, {%0,%1,%2,%3};"
                     : "+f"(x[0]), "+f"(x[1]), "+f"(x[2]), "+f"(x[3])
                     : "r"(any));
#endif
}

template <Operation OPERATION, int COUNT>
__global__ void __launch_bounds__(LARGEST_BLOCK) run_chains(double *sink, unsigned seed) {
    __shared__ unsigned cells[LARGEST_BLOCK];
    unsigned cell = (unsigned)__cvta_generic_to_shared(&cells[threadIdx.x]);
    cells[threadIdx.x] = cell;
    __syncthreads();
    Chain chains[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float start = (float)(cell + i);
        chains[i] = {{start, start + 1, start + 2, start + 3}, start, cell + i * seed};
    }
#pragma unroll 1
    for (int round = 0; round < ROUNDS; round++)
#pragma unroll
        for (int i = 0; i < UNROLLED * COUNT; i++)
            step<OPERATION>(chains[i % COUNT], seed + threadIdx.x, cell);
    double sum = cells[threadIdx.x];
    for (const Chain &chain : chains)
        sum +=
            chain.real[0] + chain.real[1] + chain.real[2] + chain.real[3] + chain.wide + chain.word;
    sink[threadIdx.x] = sum;
}

template <Operation OPERATION>
static double latency(const SimCard *card, double *sink, int threads = WARP) {
    return median_cycles(card, [=] { run_chains<OPERATION, 1><<<1, threads>>>(sink, 1); }) /
           (ROUNDS * UNROLLED);
}

template <Operation OPERATION> static double occupation(const SimCard *card, double *sink) {
    return median_cycles(card,
                         [=] { run_chains<OPERATION, CHAINS><<<1, LARGEST_BLOCK>>>(sink, 1); }) /
           (ROUNDS * UNROLLED * CHAINS * (LARGEST_BLOCK / WARP));
}

/* A round is an addition, a comparison and a branch. */
__global__ void loop(double *sink, unsigned rounds, unsigned stride) {
    unsigned i = threadIdx.x;
#pragma unroll 1
    while (i < rounds)
        asm volatile("add.u32 %0, %0, %1;" : "+r"(i) : "r"(stride));
    sink[threadIdx.x] = i;
}

__global__ void spin(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;)
        continue;
}

static void measure_pipes(SimCard *card, double *sink) {
    enum { SPIN_CYCLES = 20 << 20, LOOP_ROUNDS = 1 << 16, FLOPS_OF_MMA = 2 * 16 * 8 * 16 };
    card->clock_mhz = SPIN_CYCLES / median_us([] { spin<<<1, 1>>>(SPIN_CYCLES); });
    card->fp32_cycles = occupation<FP32>(card, sink);
    card->fp64_cycles = occupation<FP64>(card, sink);
    card->fp16_cycles = occupation<FP16>(card, sink);
    card->integer_cycles = occupation<INTEGER>(card, sink);
    card->special_cycles = occupation<SPECIAL>(card, sink);
    card->shuffle_cycles = occupation<SHUFFLE>(card, sink);
    card->shared_atomic_cycles = occupation<ATOMIC>(card, sink);
    card->tensor_flops_per_cycle = FLOPS_OF_MMA / occupation<TENSOR>(card, sink);
    card->fp32_latency = latency<FP32>(card, sink);
    card->fp64_latency = latency<FP64>(card, sink);
    card->special_latency = latency<SPECIAL>(card, sink);
    card->shuffle_latency = latency<SHUFFLE>(card, sink);
    card->tensor_latency = latency<TENSOR>(card, sink);
    card->shared_latency = latency<LOAD>(card, sink);
    card->barrier_latency = latency<BARRIER>(card, sink, BLOCK);
    card->branch_latency =
        median_cycles(card, [=] { loop<<<1, WARP>>>(sink, LOOP_ROUNDS, 1); }) / LOOP_ROUNDS -
        2 * card->fp32_latency;
}
