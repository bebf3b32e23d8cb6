#include "dot.h"

#include <math.h>

Dot new_dot(const int *sizes, Storage result, bool with_vectors) {
    Dot dot = {.n = (size_t)sizes[0], .blocks = sizes[1], .threads = sizes[2]};
    if (with_vectors) {
        dot.zeros = lengthen_next_arrays(sizes[4] ? 2 : 0, sizeof(double));
        dot.v = input_array("v", DEVICE_DOUBLES, random_values(dot.n), dot.n);
        dot.w = input_array("w", DEVICE_DOUBLES, random_values(dot.n), dot.n);
        dot.n += dot.zeros;
    }
    dot.result = output_array("*result", result, 1);
    dot.updates = watch_updates(dot.result);
    return dot;
}

void expect_dot(Dot dot) {
    size_t grid = (size_t)dot.blocks * (size_t)dot.threads;
    double sum = 0;
    double size = 0;
    double first_round = 0;
    double last_block = 0;
    for (size_t i = dot.zeros; i < dot.n; i++) {
        double term = dot.v->before[i - dot.zeros] * dot.w->before[i - dot.zeros];
        sum += term;
        size += fabs(term);
        first_round += i < grid ? term : 0;
        last_block +=
            i / (size_t)dot.threads % (size_t)dot.blocks + 1 == (size_t)dot.blocks ? term : 0;
    }
    /* The reference rounds too. A float total rounds each block's share, and each sum. */
    double tolerance = 2 * double_error(dot.n - dot.zeros + 1) * size;
    if (dot.result->storage == DEVICE_FLOATS)
        tolerance += float_error((size_t)dot.blocks + 1) * size;
    expect((Expectation){
        dot.result, &sum, &tolerance,
        .guesses = {
            {&first_round, "each thread takes only one term; stride over the rest."},
            {&last_block, "only one block's share is there; the blocks must add theirs up."}}});
}

static void require_finish(Dot dot, unsigned finishes, SimCounts counts) {
    SimWatch updates = *dot.updates;
    unsigned long long changes = updates.atomic_changes + updates.plain_stores;
    bool has_lock = counts.atomics > 0 && updates.atomics == 0;
    if (finishes == BY_LOCK && updates.atomics > 0)
        broken_rule(
            "an atomic operation touches *result; this task asks for an ordinary add, under a "
            "lock");
    else if (updates.atomics == 0 && !(finishes & BY_LOCK))
        broken_rule("*result is not updated with atomicAdd");
    else if (updates.atomics == 0 && !has_lock)
        broken_rule("*result is updated with no lock: the kernel makes no atomic operation at all");
    else if (updates.atomic_changes > (uint64_t)dot.blocks ||
             (has_lock && updates.plain_stores > (uint64_t)dot.blocks + 1))
        broken_rule_at(
            AT_MOST_ATOMICS,
            "*result is updated %llu times by %d blocks; add up within each block first, and "
            "update it once a block",
            changes, dot.blocks);
    else if (changes < (uint64_t)dot.blocks - 1)
        broken_rule(
            "*result is updated %llu times by %d blocks; each block is to add its own share",
            changes, dot.blocks);
}

void require_stages(Dot dot, unsigned finishes) {
    if (dot.n == 0)
        return;
    require_grid((unsigned)dot.blocks, (unsigned)dot.threads, 1);
    /* Only with work for every thread of several blocks does each stage have to show. */
    if (dot.blocks < 2 || dot.n < (size_t)dot.blocks * (size_t)dot.threads * 4)
        return;
    SimCounts counts = call_counts();
    require_finish(dot, finishes, counts);
    if (dot.threads > 32 && counts.shared_load_requests == 0)
        broken_rule("the threads of a block do not add their sums up in shared memory");
}
