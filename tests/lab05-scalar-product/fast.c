#include "backend.h"
#include "grader.h"
#include "scalar_product.h"

#include <cuda_runtime_api.h>
#include <math.h>
#include <stdint.h>

CONTRACT(dot_fast);

enum { SHIFT_V = 1, SHIFT_W = 2, BEYOND_INT = 4 };
enum { COUNTED_SIZE = 65536, REPEATS_ON_GPU = 20 };

/* n, variant */
static const Case cases[] = {
    {PLAIN, {64}},
    {PLAIN | LARGE, {8192}},
    {PLAIN | LARGE, {COUNTED_SIZE}},
    {AWKWARD, {0}},
    {AWKWARD, {1}},
    {AWKWARD | LARGE, {1, SHIFT_V | SHIFT_W}},
    {AWKWARD | LARGE, {7}},
    {AWKWARD | LARGE, {100, SHIFT_V}},
    {AWKWARD, {101, SHIFT_W}},
    {AWKWARD | PROBE, {2501}},
    {AWKWARD | LARGE, {9002, SHIFT_V | SHIFT_W}},
    {AWKWARD | LARGE | GPU_ONLY, {10000019}},
    {AWKWARD | LARGE | GPU_ONLY, {5003, BEYOND_INT}},
};

typedef struct {
    Array *v, *w, *result;
    const SimWatch *updates;
} Product;

static Array *vector(const char *name, size_t n, bool is_shifted) {
    misalign_next_array(is_shifted ? sizeof(double) : 0);
    return input_array(name, DEVICE_DOUBLES, random_values(n), n);
}

static uint64_t bits_of(const Array *result) {
    uint64_t bits = 0;
    cudaMemcpy(&bits, result->pointer, sizeof bits, cudaMemcpyDeviceToHost);
    return bits;
}

static void call_task(Product dot, size_t length) {
    CALL(dot_fast(dot.v->pointer, dot.w->pointer, length, dot.result->pointer),
         "dot_fast(v%s, w%s, n=%zu, result)", shift_of(dot.v), shift_of(dot.w), length);
}

/* A GPU shows a changing order in the bits. The simulator always keeps one order, so there the
 * sign is more than two additions to *result by atomics. */
static void require_same_bits(Product dot, size_t length) {
    if (rules_apply() && dot.updates->atomic_changes > 2)
        broken_rule("atomics add %llu totals to *result in whatever order they come, so its last "
                    "bits can change from run to run",
                    (unsigned long long)dot.updates->atomic_changes);
    uint64_t first = bits_of(dot.result);
    for (int i = 0; i < REPEATS_ON_GPU && !backend_is_simulator(); i++) {
        call_task(dot, length);
        if (bits_of(dot.result) != first) {
            broken_rule("the same call gave different bits on another run");
            return;
        }
    }
}

/* Stores are left out: the blocks' totals are few, and cannot be wide. */
static void require_wide_loads(size_t n) {
    SimCounts counts = call_counts();
    double requests_of_8_bytes = 2.0 * (double)n / 32;
    if ((double)counts.global_load_requests >= 0.9 * requests_of_8_bytes)
        broken_rule("it loads one double at a time; with pointers that are multiples of 16, nearly "
                    "all loads should be 16 bytes wide");
}

static void try_fast(const int *sizes) {
    size_t n = (size_t)sizes[0];
    size_t length = n + lengthen_next_arrays(sizes[1] & BEYOND_INT ? 2 : 0, sizeof(double));
    Product dot = {.v = vector("v", n, sizes[1] & SHIFT_V)};
    dot.w = vector("w", n, sizes[1] & SHIFT_W);
    dot.result = output_array("*result", DEVICE_DOUBLES, 1);
    dot.updates = watch_updates(dot.result);
    call_task(dot, length);

    double sum = 0, size = 0;
    for (size_t i = 0; i < n; i++) {
        sum += dot.v->before[i] * dot.w->before[i];
        size += fabs(dot.v->before[i] * dot.w->before[i]);
    }
    double tolerance = 2 * double_error(n + 1) * size;
    expect((Expectation){dot.result, &sum, &tolerance, .guesses = {{0}}});
    if (n >= COUNTED_SIZE)
        require_same_bits(dot, length);
    if (rules_apply() && n >= COUNTED_SIZE)
        require_wide_loads(n);
}

const Task TASK = {CASES(cases), .try_case = try_fast};
