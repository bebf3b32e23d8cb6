/* Lab 06's program: calls the task on N numbers, checks the answer and shows its cost. */
#include "legacy.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"

#include <stdlib.h>

static const char help[] = "Usage: make run LAB=06 ARGS='[N]'\n"
                           "Squares N numbers, 1000 by default.\n";

typedef struct {
    const float *in;
    float *out;
    size_t n;
} Call;

static void call_task(void *context) {
    const Call *call = context;
    legacy_square(call->in, call->out, call->n);
}

static float value_at(size_t i) {
    return (float)(i % 100);
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    arguments_expect_at_most(&arguments, 1);
    size_t n = 1000;
    if (arguments.count == 1)
        n = (size_t)argument_whole("N", arguments.words[0], 1, 1 << 28);
    program_limit_size("N", (long long)n, 1 << 22);
    program_print_backend();

    float *values = host_array(n, sizeof(float));
    for (size_t i = 0; i < n; i++)
        values[i] = value_at(i);
    float *in = device_array_from(values, n, sizeof(float));
    Call call = {in, device_array(n, sizeof(float)), n};
    ProgramStep step = {.name = "square", .work = call_task, .context = &call};
    step.clock = TIMER_EVENTS;
    step.bytes = 2.0 * (double)n * sizeof(float);
    step.topics = COUNTS_COALESCING;
    AnswerCheck check = {0};
    if (program_step_run(&step)) {
        CUDA_CHECK(cudaMemcpy(values, call.out, n * sizeof(float), cudaMemcpyDeviceToHost));
        for (size_t i = 0; i < n; i++)
            answer_compare(&check, values[i], value_at(i) * value_at(i), 0, "out[%zu]", i);
        answer_report(&check);
        program_step_print_cost(&step);
    }
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(call.out));
    free(values);
    return check.wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
