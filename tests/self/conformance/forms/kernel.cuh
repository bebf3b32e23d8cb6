/* The pieces of which generate.c makes kernels. */
#include "forms.h"

#define BEGIN_KERNEL(name)                                                                         \
    static __global__ void name(const Samples *__restrict__ samples,                               \
                                uint64_t *__restrict__ results, uint64_t *cells) {                 \
        __shared__ uint64_t shared_cells[BLOCK_THREADS];                                           \
        [[maybe_unused]] volatile uint64_t *shared_cell = &shared_cells[threadIdx.x];              \
        unsigned sample = blockIdx.x * BLOCK_THREADS + threadIdx.x;                                \
        [[maybe_unused]] volatile uint64_t *global_cell = &cells[sample];
#define END_KERNEL }

#define SHARED_ADDRESS (uint32_t) __cvta_generic_to_shared(&shared_cells[threadIdx.x])
#define INPUT(pool, position) samples->values[pool][position][sample]
#define RESULT(form) results[(form)*SAMPLES + sample]

/* A second result is folded into the first, clear of it if both have 32 bits. */
static inline __device__ uint64_t both(uint64_t first, uint64_t second) {
    return first ^ (second << 32 | second >> 32);
}

static inline __device__ float as_f32(uint64_t bits) {
    return __uint_as_float((unsigned)bits);
}

static inline __device__ double as_f64(uint64_t bits) {
    return __longlong_as_double((long long)bits);
}

template <typename Value> static inline __device__ uint64_t bits_of(Value value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}
