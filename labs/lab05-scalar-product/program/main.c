/* Lab 05's program: one scalar product by each way of finishing, and then a sweep over the number
 * of blocks, which is what the cost of the last stage depends on. */
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "fill.h"
#include "finish.h"

static const char help[] =
    "Usage: make run LAB=05 ARGS='[N [BLOCKS [THREADS]]]'\n"
    "Sums v(i) * w(i) = i for i below N, in each way, and compares with N(N-1)/2.\n"
    "\n"
    "  N        0 to 1000000000, and at most 100000 for each thread. By default 1e7, or 1000 on\n"
    "           the simulator, which takes up to a minute's work. Try 20000 to see a float round\n"
    "  BLOCKS   1 to 65536, by default 256; on the simulator 1 to 1024, by default 4\n"
    "  THREADS  1 to 1024, by default 256, or 64 on the simulator\n";

enum { MAX_TERMS = 1000000000, MAX_TERMS_PER_THREAD = 100000, MAX_THREADS = 1024 };
enum { MAX_BLOCKS = 65536, MAX_SIMULATED_BLOCKS = 1024 };

/* Roughly what fill_series and dot_generated execute. Beside them the rest is small. */
static double warp_instructions(const Dot *dot) {
    const double per_term = 21000;
    int warps_per_block = (dot->threads + 31) / 32;
    double n = (double)dot->n;
    return per_term * (n / 32 + n / dot->threads * warps_per_block);
}

static Dot read_options(int argc, char **argv) {
    Dot dot = backend_is_simulator() ? (Dot){.n = 1000, .blocks = 4, .threads = 64}
                                     : (Dot){.n = 10000000, .blocks = 256, .threads = 256};
    Arguments arguments = arguments_start(argc, argv, help);
    arguments_expect_at_most(&arguments, 3);
    if (arguments.count >= 1)
        dot.n = (size_t)argument_whole("N", arguments.words[0], 0, MAX_TERMS);
    if (arguments.count >= 2)
        dot.blocks = (int)argument_whole("BLOCKS", arguments.words[1], 1, MAX_BLOCKS);
    if (arguments.count >= 3)
        dot.threads = (int)argument_whole("THREADS", arguments.words[2], 1, MAX_THREADS);

    program_limit_size("BLOCKS", dot.blocks, MAX_SIMULATED_BLOCKS);
    program_limit_work("N and THREADS", warp_instructions(&dot));
    if (dot.n > (size_t)MAX_TERMS_PER_THREAD * dot.blocks * dot.threads)
        refuse_input("N is past the limit of %d terms for each thread; raise BLOCKS or THREADS",
                     MAX_TERMS_PER_THREAD);
    return dot;
}

static DotOutcome try_finish(Dot dot, Finish finish) {
    dot.finish = finish;
    DotOutcome outcome = dot_run(&dot);
    if (!outcome.started)
        return outcome;
    printf("%s: result %.17g, theory %.17g, difference %.3g\n", finish_name(finish), outcome.result,
           outcome.theory, outcome.result - outcome.theory);
    printf("  %s: rounding explains a difference of up to %.3g\n",
           outcome.right ? "right" : "WRONG", outcome.tolerance);
    ProgramStep step = dot_step(&dot);
    program_step_print_cost(&step);
    return outcome;
}

static bool print_sweep_row(Dot dot) {
    DotOutcome outcome = dot_run(&dot);
    printf("  %-16s %6d %12.3g", finish_name(dot.finish), dot.blocks,
           outcome.result - outcome.theory);
    if (backend_is_simulator()) {
        CountsSummary counts = counts_summary();
        printf(" %10llu %14llu", counts.atomics, counts.lock_attempts);
    } else {
        ProgramStep step = dot_step(&dot);
        printf(" %10.4f", timer_median_ms(step.clock, step.work, step.context));
    }
    printf("%s\n", outcome.right ? "" : "  WRONG");
    return outcome.right;
}

/* From a sixteenth of the given blocks to sixteen times as many. It leaves out dot_generated,
 * whose arithmetic would hide the last stage. */
static bool sweep_blocks(Dot dot, const bool started[FINISH_COUNT]) {
    if (!started[ATOMIC] && !started[ATOMIC_FLOAT] && !started[MUTEX])
        return true;
    int given = dot.blocks, most = backend_is_simulator() ? MAX_SIMULATED_BLOCKS : MAX_BLOCKS;
    printf("Sweeping the number of blocks:\n  %-16s %6s %12s %s\n", "", "blocks", "difference",
           backend_is_simulator() ? "   atomics  lock attempts" : " median ms");
    bool right = true;
    for (dot.finish = ATOMIC; dot.finish < GENERATED; dot.finish++) {
        for (int sixteenths = 1; sixteenths <= 256 && started[dot.finish]; sixteenths *= 4) {
            dot.blocks = given * sixteenths / 16;
            if (dot.blocks >= 1 && dot.blocks <= most)
                right &= print_sweep_row(dot);
        }
    }
    return right;
}

int main(int argc, char **argv) {
    Dot dot = read_options(argc, argv);
    program_print_backend();
    printf("Summing %zu terms on %d blocks of %d threads\n", dot.n, dot.blocks, dot.threads);
    dot.d_v = device_array(dot.n, sizeof(double));
    dot.d_w = device_array(dot.n, sizeof(double));
    dot.d_result = device_array(1, sizeof(double));
    fill_series(dot.d_v, dot.d_w, dot.n);

    bool right = true, started[FINISH_COUNT];
    for (Finish finish = ATOMIC; finish < FINISH_COUNT; finish++) {
        DotOutcome outcome = try_finish(dot, finish);
        started[finish] = outcome.started;
        right &= outcome.right;
    }
    right &= sweep_blocks(dot, started);

    CUDA_CHECK(cudaFree(dot.d_v));
    CUDA_CHECK(cudaFree(dot.d_w));
    CUDA_CHECK(cudaFree(dot.d_result));
    return right ? 0 : 1;
}
