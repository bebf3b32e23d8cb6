#include "suite.h"

#include <math.h>

/* In block_sum_harness.cu. */
void run_block_sum(const double *values, double *totals, int blocks, int threads);

SIGNATURE(BlockSum, void, IN(double, mine, blocks, threads), OUT(double, total, blocks),
          VALUE(int, blocks), VALUE(int, threads));

static void add_up(BlockSum *x) {
    double *tolerances = tolerances_of(x->total);
    for (int i = 0; i < x->blocks * x->threads; i++) {
        x->total[i / x->threads] += x->mine[i];
        tolerances[i / x->threads] += 2 * double_error((size_t)x->threads) * fabs(x->mine[i]);
    }
}

static void add_up_wrongly(BlockSum *x) {
    for (int block = 0; block < x->blocks; block++)
        x->total[block] = x->mine[block * x->threads];
    could_be("thread 0 gets only its own value back.");
    for (int block = 0; block < x->blocks; block++) {
        double *tree = x->mine + block * x->threads;
        for (int half = x->threads / 2; half > 0; half /= 2)
            for (int i = 0; i < half; i++)
                tree[i] += tree[i + half];
        x->total[block] = tree[0];
    }
    could_be("halving an odd count drops a value; the block need not be a power of two.");
}

/* Over 1024 threads a tree takes at most 10 additions in each of 32 warps, and a loop takes 1023.
 */
static void rules(const BlockSum *x) {
    SimCounts counts = call_counts();
    if (x->threads == 1024 && counts.atomics > 0)
        avoided_exercise(AT_MOST_ATOMICS,
                         "it adds with atomics, one value at a time; this task asks for a tree");
    else if (x->threads == 1024 && counts.flop_instructions > 700)
        missed_rule(
            AT_NO_LINE,
            "it takes %llu additions one after another; a tree halves the values each round",
            (unsigned long long)counts.flop_instructions);
}

TASK(run_block_sum, BlockSum, .name = "block_sum in a kernel", .reference = add_up,
     .mistakes = add_up_wrongly, .rules = rules, .does_arithmetic = true);

#define GRID(grid, block) .blocks = (grid), .threads = (block)

Test(block_sum, plain_powers_of_two) {
    TRY(run_block_sum, {GRID(1, 8)}, {GRID(1, 64)}, {GRID(3, 256)}, {GRID(1, 1024)});
}

Test(block_sum, less_than_a_warp) {
    TRY(run_block_sum, {GRID(1, 1)}, {GRID(1, 2)}, {GRID(1, 3)}, {GRID(1, 6)}, {GRID(1, 31)});
}

Test(block_sum, partial_warps) {
    TRY(run_block_sum, {GRID(2, 33)}, {GRID(1, 96)}, {GRID(2, 100)}, {GRID(1, 513)},
        {GRID(1, 1000)}, {GRID(2, 1023)});
}
