/* Adding and scaling vectors. The results must be exact. */
#include "bench.h"
#include "peers.h"

#pragma weak vector_apply
#pragma weak vector_apply_fast
#pragma weak vector_scale
#pragma weak add_by_cub

enum { BLOCKS = 4096, THREADS = 256 };

static const float FACTOR = 1.7F;

static size_t n;
static float *a, *b, *out, *expected;

/* Makes `a` and `out`, and leaves a's values in `expected`. */
static void prepare_first(size_t size) {
    n = size;
    expected = random_floats(PERIOD, -1, 1);
    a = new_input(expected, PERIOD, n, sizeof *a);
    out = new_output(n, sizeof *out);
}

static Work prepare_sum(size_t size) {
    prepare_first(size);
    const float *addends = random_floats(PERIOD, -1, 1);
    b = new_input(addends, PERIOD, n, sizeof *b);
    for (size_t i = 0; i < PERIOD; i++)
        expected[i] += addends[i];
    return (Work){(double)n, 3.0 * (double)n * sizeof(float)};
}

static Work prepare_scaling(size_t size) {
    prepare_first(size);
    for (size_t i = 0; i < PERIOD; i++)
        expected[i] *= FACTOR;
    return (Work){(double)n, 2.0 * (double)n * sizeof(float)};
}

static double error(void) {
    return largest_difference(out, expected, PERIOD, n);
}

static void call_apply(Function apply) {
    ((__typeof__(&vector_apply))apply)(VECTOR_ADD, a, b, out, n);
}

static void call_scale(Function scale) {
    int blocks = n / THREADS < BLOCKS ? (int)(n / THREADS) + 1 : BLOCKS;
    ((__typeof__(&vector_scale))scale)(FACTOR, a, out, n, blocks, THREADS);
}

#define SIZES                                                                                      \
    .sizes = {1 << 16, 1 << 20, 1 << 22, 1 << 24, 1 << 26, 1 << 28}, .simulator_size = 1 << 16,    \
    .largest = (size_t)1 << 33

static const Contest contests[] = {
    {"lab04-vector-calculator", "lab04-add", "The sum of two vectors of n floats", "n", SIZES,
     .measure = SHOW_BYTES, .prepare = prepare_sum, .error = error,
     .steps = {{STEP(vector_apply, "elementwise.cu", call_apply)},
               {STEP(vector_apply_fast, "fast.cu", call_apply)},
               {LIBRARY("cub::DeviceTransform", add_by_cub, call_apply)}}},
    {"lab04-vector-calculator", "lab04-scale", "Scaling n floats, in up to 4096 blocks of 256", "n",
     SIZES, .measure = SHOW_BYTES, .prepare = prepare_scaling, .error = error,
     .steps = {{STEP(vector_scale, "scale.cu", call_scale)}}},
};

CONTESTS(contests)
