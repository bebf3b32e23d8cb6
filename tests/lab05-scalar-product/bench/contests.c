/* Scalar products by length, and the ways to finish one by the number of blocks. The terms are
 * positive, and the error is relative to their sum in long double. */
#include "bench.h"
#include "peers.h"
#include "scalar_product.h"

#include <limits.h>
#include <math.h>

#pragma weak dot_atomic
#pragma weak dot_atomic_float
#pragma weak dot_mutex
#pragma weak dot_generated
#pragma weak dot_fast
#pragma weak dot_by_cublas

enum { THREADS = 256, MAX_BLOCKS = 1024 };

static size_t n;
static int blocks;
static double *v, *w, *result;
static float *float_result;
static bool is_in_float;
static long double expected;

static double *random_doubles(void) {
    double *values = new_on_host(PERIOD, sizeof *values);
    for (size_t i = 0; i < PERIOD; i++)
        values[i] = random_value(0.5, 1.5);
    return values;
}

static void prepare_result(size_t size) {
    n = size;
    blocks = n / THREADS < MAX_BLOCKS ? (int)((n + THREADS - 1) / THREADS) : MAX_BLOCKS;
    result = new_output(1, sizeof *result);
    float_result = new_output(1, sizeof *float_result);
}

static Work prepare_length(size_t size) {
    prepare_result(size);
    const double *v_values = random_doubles(), *w_values = random_doubles();
    v = new_input(v_values, PERIOD, n, sizeof *v);
    w = new_input(w_values, PERIOD, n, sizeof *w);
    expected = 0;
    for (size_t i = 0; i < PERIOD; i++) {
        size_t repeats = n / PERIOD + (i < n % PERIOD);
        expected += (long double)v_values[i] * w_values[i] * repeats;
    }
    return (Work){2.0 * (double)n, 2.0 * (double)n * sizeof(double)};
}

static Work prepare_blocks(size_t size) {
    Work work = prepare_length(is_small_run() ? 1 << 14 : 1 << 22);
    blocks = (int)size;
    return work;
}

static Work prepare_generated(size_t size) {
    prepare_result(size);
    expected = (long double)n * (n - 1) / 2;
    return (Work){0};
}

static double error(void) {
    double got = is_in_float ? *(float *)fetch(float_result, 1, sizeof(float))
                             : *(double *)fetch(result, 1, sizeof(double));
    return got == expected ? 0 : (double)(fabsl(got - expected) / expected);
}

static void call_on_grid(Function dot) {
    ((__typeof__(&dot_atomic))dot)(v, w, n, result, blocks, THREADS);
}

static void call_in_float(Function dot) {
    is_in_float = true;
    ((__typeof__(&dot_atomic_float))dot)(v, w, n, float_result, blocks, THREADS);
}

static void call_generated(Function dot) {
    ((__typeof__(&dot_generated))dot)(n, result, blocks, THREADS);
}

static void call(Function dot) {
    ((__typeof__(&dot_fast))dot)(v, w, n, result);
}

static const Contest contests[] = {
    {"lab05-scalar-product", "lab05-dot", "The scalar product of two vectors of n doubles", "n",
     .sizes = {1 << 16, 1 << 20, 1 << 22, 1 << 24, 1 << 27}, .simulator_size = 1 << 14,
     .largest = INT_MAX, .measure = SHOW_BYTES, .prepare = prepare_length, .error = error,
     .tolerance = 1e-11,
     .steps = {{STEP(dot_atomic, "atomic.cu", call_on_grid)},
               {STEP(dot_mutex, "mutex.cu", call_on_grid)},
               {STEP(dot_fast, "fast.cu", call)},
               {LIBRARY("cublasDdot", dot_by_cublas, call)}}},
    {"lab05-scalar-product", "lab05-finish", "A mutex against atomicAdd, on vectors of one length",
     "blocks", .sizes = {1, 4, 16, 64, 256, 1024, 4096, 16384}, .simulator_size = 16,
     .largest = 65536, .measure = SHOW_TIME, .prepare = prepare_blocks, .error = error,
     .tolerance = 1e-11, .plots_error = true,
     .steps = {{STEP(dot_atomic, "atomic.cu", call_on_grid)},
               {STEP(dot_mutex, "mutex.cu", call_on_grid)},
               {STEP(dot_atomic_float, "atomic.cu", call_in_float), .tolerance = 1e-3}}},
    {"lab05-scalar-product", "lab05-generated", "The scalar product of n computed terms", "n",
     .sizes = {1 << 14, 1 << 17, 1 << 20, 1 << 23}, .simulator_size = 256, .largest = INT_MAX,
     .measure = SHOW_TIME, .prepare = prepare_generated, .error = error, .tolerance = 1e-11,
     .steps = {{STEP(dot_generated, "generated.cu", call_generated)}}},
};

CONTESTS(contests)
