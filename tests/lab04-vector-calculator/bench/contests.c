/* Adding and scaling vectors. The results must be exact. */
#include "../shared/vectors.h"
#include "peers.h"
#include "workload.h"

#pragma weak vector_apply
#pragma weak vector_apply_fast
#pragma weak vector_scale
#pragma weak add_by_cub

enum { BLOCKS = 4096, THREADS = 256 };

static Applying sum(size_t n) {
    return (Applying){.op = VECTOR_ADD, .n = n};
}

static Scaling scaling(size_t n) {
    int blocks = n / THREADS < BLOCKS ? (int)(n / THREADS) + 1 : BLOCKS;
    return (Scaling){.factor = 1.7F, .n = n, .blocks = blocks, .threads = THREADS};
}

static double one_each(size_t n) {
    return (double)n;
}

WORKLOAD(sum, Applying, .reference = apply, .flops = one_each, .is_elementwise = true);
WORKLOAD(scaling, Scaling, .reference = scale, .flops = one_each, .is_elementwise = true);

#define SIZES                                                                                      \
    .sizes = {1 << 16, 1 << 20, 1 << 22, 1 << 24, 1 << 26, 1 << 28}, .simulator_size = 1 << 16,    \
    .largest = (size_t)1 << 33

static const Contest contests[] = {
    {"lab04-vector-calculator", "lab04-add", "The sum of two vectors of n floats", "n", SIZES,
     .measure = SHOW_BYTES, OF_WORKLOAD(sum),
     .steps = {{STEP(vector_apply, "elementwise.cu", call_sum)},
               {STEP(vector_apply_fast, "fast.cu", call_sum)},
               {LIBRARY("cub::DeviceTransform", add_by_cub, call_sum)}}},
    {"lab04-vector-calculator", "lab04-scale", "Scaling n floats, in up to 4096 blocks of 256", "n",
     SIZES, .measure = SHOW_BYTES, OF_WORKLOAD(scaling),
     .steps = {{STEP(vector_scale, "scale.cu", call_scaling)}}},
};

CONTESTS(contests)
