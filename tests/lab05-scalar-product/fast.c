#include "shared/dot.h"

#include "backend.h"

#include <cuda_runtime_api.h>

SIGNATURE(FastDot, void, VECTORS, OUT(double, result));

enum { COUNTED_LENGTH = 65536, SHARED_LENGTH = 1 << 18, REPEATS_ON_GPU = 20 };

static void dot_in_any_order(FastDot *x) {
    dot(&(Dot){.v = x->v, .w = x->w, .n = x->n, .result = x->result});
}

/* A GPU shows a changing order in the bits. */
static void repeat_on_gpu(const FastDot *x) {
    for (int i = 0; i < REPEATS_ON_GPU && x->n >= COUNTED_LENGTH && !backend_is_simulator(); i++) {
        double again = 0;
        dot_fast(as_given(x->v), as_given(x->w), x->n, (double *)as_given(x->result));
        cudaMemcpy(&again, as_given(x->result), sizeof again, cudaMemcpyDeviceToHost);
        if (again != *x->result)
            missed_rule(AT_NO_LINE, "the same call gave different bits on another run");
    }
}

/* On the simulator the sign of that is more than two additions to *result by atomics. Stores are
 * not counted: the blocks' totals are few, and cannot be wide. */
static void rules(const FastDot *x) {
    if (x->n >= SHARED_LENGTH)
        require_parallel_work();
    if (x->n < COUNTED_LENGTH)
        return;
    if (result_updates().atomic_changes > 2)
        missed_rule(AT_MOST_ATOMICS,
                    "atomics add %llu totals to *result in whatever order they come, so "
                    "its last bits can change from run to run",
                    (unsigned long long)result_updates().atomic_changes);
    double requests_of_8_bytes = 2.0 * (double)x->n / 32;
    if ((double)call_counts().global_load_requests >= 0.9 * requests_of_8_bytes)
        missed_rule(AT_MOST_TRAFFIC,
                    "it loads one double at a time; with pointers that are multiples of "
                    "16, nearly all loads should be 16 bytes wide");
}

TASK(dot_fast, FastDot, .reference = dot_in_any_order, .check = repeat_on_gpu, .rules = rules,
     .does_arithmetic = true);

Test(fast, plain_whole_blocks) {
    TRY(dot_fast, {.n = 64}, {.n = 8192}, {.n = COUNTED_LENGTH}, {.n = SHARED_LENGTH});
}

Test(fast, odd_lengths) {
    TRY(dot_fast, {.n = 0}, {.n = 1}, {.n = 7}, {.n = 2501}, {.n = 10000019, .gpu_only = true});
}

Test(fast, misaligned_pointers) {
    TRY(dot_fast, {.n = 1, .shifts = {1, 1}}, {.n = 100, .shifts = {1, 0}},
        {.n = 101, .shifts = {0, 1}}, {.n = 9002, .shifts = {1, 1}});
}

Test(fast, rule_any_length, .description = "more terms than 32 bits can count") {
    TRY(dot_fast, {.n = VAST});
}

Test(fast, rule_speed) {
    TRY(dot_fast, {.n = 1 << 22, .timed = true});
}
