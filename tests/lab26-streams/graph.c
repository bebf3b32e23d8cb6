#include "shared/saxpy.h"

#include <cuda_runtime_api.h>

enum { MANY_STEPS = 200 };

static bool follows_a_fill;

static void fill(Smoothing *s) {
    follows_a_fill = s->variant;
    if (follows_a_fill)
        s->series[0] = 0;
}

/* The fill changes no value, but is still pending: a stream that does not wait for it races. */
static void in_turn(float *series, int n, int steps) {
    if (follows_a_fill)
        cudaMemsetAsync(series, 0, sizeof *series, NULL);
    smooth_by_graph(series, n, steps);
}

static void mistakes(Smoothing *s) {
    smooth(s->series, s->n, s->steps - 1);
    could_be("the last step is missing, or its result is left in the other array.");
    smooth(s->series, s->n, s->steps + 1);
    could_be("there is one step too many.");
    could_be("no step has run; a capture only records, and cudaGraphLaunch runs.");
}

static void rules(const Smoothing *s) {
    if (s->n >= SHARED_LENGTH)
        require_parallel_work();
    Activity kernels = activity_of(SIM_SPAN_KERNEL);
    if (s->steps >= MANY_STEPS && 4 * kernels.from_graphs < 3 * (size_t)s->steps)
        missed_rule(
            AT_LAUNCH,
            "%zu kernels ran from a graph, for %d steps. Capture a batch of steps once, and "
            "launch that graph for most of them",
            kernels.from_graphs, s->steps);
}

TASK(in_turn, Smoothing, .name = "smooth_by_graph", .fill = fill, .reference = smooth_case,
     .mistakes = mistakes, .rules = rules, .follows_streams = true);

Test(graph, plain_even_steps) {
    TRY(in_turn, {.n = 256, .steps = 2}, {.n = 512, .steps = 40});
}

Test(graph, nothing_to_smooth) {
    TRY(in_turn, {.n = 0, .steps = 3}, {.n = 1, .steps = 3}, {.n = 2, .steps = 2},
        {.n = 9, .steps = 0});
}

Test(graph, odd_steps) {
    TRY(in_turn, {.n = 3, .steps = 3}, {.n = 1031, .steps = 7}, {.n = 37, .steps = 67},
        {.n = SHARED_LENGTH + 1, .steps = 1});
}

Test(graph, rule_steps_from_a_graph) {
    TRY(in_turn, {.n = 61,
                  .steps = MANY_STEPS + 11,
                  .variant = true,
                  .note = "after the caller's cudaMemsetAsync in the default stream"});
}
