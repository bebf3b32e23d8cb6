#include "grader.h"

#include <math.h>
#include <string.h>

/* In block_sum_harness.cu. */
void run_block_sum(const double *values, double *totals, int blocks, int threads);

/* blocks, threads */
static const Case cases[] = {
    {PLAIN, {1, 8}},
    {PLAIN, {1, 64}},
    {PLAIN, {3, 256}},
    {PLAIN | LARGE, {1, 1024}},
    {AWKWARD, {1, 1}},
    {AWKWARD, {1, 2}},
    {AWKWARD, {1, 3}},
    {AWKWARD, {1, 6}},
    {AWKWARD, {1, 31}},
    {AWKWARD | PROBE, {2, 33}},
    {AWKWARD, {1, 96}},
    {AWKWARD, {2, 100}},
    {AWKWARD | LARGE, {1, 513}},
    {AWKWARD | LARGE, {1, 1000}},
    {AWKWARD | LARGE, {2, 1023}},
};

/* Over 1024 threads a tree takes at most 10 additions in each of 32 warps, and a loop takes 1023.
 */
static void require_tree(void) {
    SimCounts counts = call_counts();
    if (counts.atomics > 0)
        broken_rule_at(AT_MOST_ATOMICS,
                       "it adds with atomics, one value at a time; this task asks for a tree");
    else if (counts.flop_instructions > 700)
        broken_rule(
            "it takes %llu additions one after another; a tree halves the values each round",
            (unsigned long long)counts.flop_instructions);
}

/* What a tree gives if it halves the count and rounds down. */
static double *sums_rounded_down(const Array *values, size_t blocks, size_t threads) {
    double *sums = new_values(blocks);
    for (size_t block = 0; block < blocks; block++) {
        double *tree =
            memcpy(new_values(threads), values->before + block * threads, threads * sizeof *tree);
        for (size_t half = threads / 2; half > 0; half /= 2)
            for (size_t i = 0; i < half; i++)
                tree[i] += tree[i + half];
        sums[block] = tree[0];
    }
    return sums;
}

static void try_block_sum(const int *sizes) {
    size_t blocks = (size_t)sizes[0], threads = (size_t)sizes[1];
    Array *values =
        input_array("mine", DEVICE_DOUBLES, random_values(blocks * threads), blocks * threads);
    Array *totals = output_array("total", DEVICE_DOUBLES, blocks);
    CALL(run_block_sum(values->pointer, totals->pointer, sizes[0], sizes[1]),
         "block_sum(mine, scratch) in %zu block%s of %zu threads", blocks, blocks == 1 ? "" : "s",
         threads);

    double *sums = new_values(blocks);
    double *tolerances = new_values(blocks);
    double *own = new_values(blocks);
    for (size_t i = 0; i < blocks * threads; i++) {
        sums[i / threads] += values->before[i];
        tolerances[i / threads] += 2 * double_error(threads) * fabs(values->before[i]);
        own[i / threads] = values->before[i - i % threads];
    }
    expect((Expectation){
        totals, sums, tolerances,
        .guesses = {
            {own, "thread 0 gets only its own value back."},
            {sums_rounded_down(values, blocks, threads),
             "halving an odd count drops a value; the block need not be a power of two."}}});
    if (rules_apply() && threads == 1024)
        require_tree();
}

const Task TASK = {CASES(cases), .try_case = try_block_sum};
