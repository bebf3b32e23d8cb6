#include "finish.h"

#include "answer_check.h"
#include "buffers.h"
#include "cuda_check.h"
#include "scalar_product.h"

#include <float.h>

const char *finish_name(Finish finish) {
    static const char *const names[FINISH_COUNT] = {
        [ATOMIC] = "dot_atomic",
        [ATOMIC_FLOAT] = "dot_atomic_float",
        [MUTEX] = "dot_mutex",
        [GENERATED] = "dot_generated",
    };
    return names[finish];
}

static void call_task(void *context) {
    const Dot *dot = context;
    if (dot->finish == ATOMIC)
        dot_atomic(dot->d_v, dot->d_w, dot->n, dot->d_result, dot->blocks, dot->threads);
    else if (dot->finish == ATOMIC_FLOAT)
        dot_atomic_float(dot->d_v, dot->d_w, dot->n, dot->d_result, dot->blocks, dot->threads);
    else if (dot->finish == MUTEX)
        dot_mutex(dot->d_v, dot->d_w, dot->n, dot->d_result, dot->blocks, dot->threads);
    else
        dot_generated(dot->n, dot->d_result, dot->blocks, dot->threads);
}

ProgramStep dot_step(Dot *dot) {
    double bytes = dot->finish == GENERATED ? 0 : 2.0 * (double)dot->n * sizeof(double);
    return (ProgramStep){finish_name(dot->finish), call_task, dot, TIMER_EVENTS, .bytes = bytes,
                         .topics = COUNTS_ATOMICS};
}

static double fetch_result(const Dot *dot) {
    if (dot->finish == ATOMIC_FLOAT) {
        float narrow;
        CUDA_CHECK(cudaMemcpy(&narrow, dot->d_result, sizeof narrow, cudaMemcpyDeviceToHost));
        return narrow;
    }
    double wide;
    CUDA_CHECK(cudaMemcpy(&wide, dot->d_result, sizeof wide, cudaMemcpyDeviceToHost));
    return wide;
}

/* No term is negative, so in any order each addition errs by less than epsilon times the total.
 * There are n of them in double, and with a float total, one more for each block in float. */
static double relative_tolerance(const Dot *dot) {
    const double roundings_in_a_term = 32;
    double tolerance = ((double)dot->n + roundings_in_a_term) * DBL_EPSILON;
    return dot->finish == ATOMIC_FLOAT ? tolerance + (dot->blocks + 1.0) * FLT_EPSILON : tolerance;
}

DotOutcome dot_run(Dot *dot) {
    ProgramStep step = dot_step(dot);
    device_array_poison(dot->d_result, 1, sizeof(double));
    if (!program_step_run(&step))
        return (DotOutcome){.right = true};

    double n = (double)dot->n;
    DotOutcome outcome = {.started = true, .result = fetch_result(dot)};
    outcome.theory = n > 0 ? n * (n - 1) / 2 : 0;
    outcome.tolerance = relative_tolerance(dot) * outcome.theory;
    outcome.right = answer_is_close(outcome.result, outcome.theory, outcome.tolerance);
    return outcome;
}
