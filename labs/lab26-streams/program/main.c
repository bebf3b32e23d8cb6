/* Lab 26's program: y = a·x + y in turn and as a pipeline, with their timelines; then smooths y. */
#include "streams.h"
#include "timeline.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "number_file.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

static const char help[] =
    "Usage: make run LAB=26 ARGS='[N | FILE] [CHUNKS] [A] [--print]'\n"
    "Computes y = A x + y in turn, and then in CHUNKS pieces; 4 and A = 2 by default.\n"
    "  N        the length of made-up vectors, 2^20 by default\n"
    "  FILE     a table of numbers in two columns, x and y\n"
    "  --print  shows all of y, and not only its start\n"
    "It then smooths y, or its first 1024 elements, in 200 steps. The simulator draws the "
    "timelines:\n"
    "with a GPU, add BACKEND=sim to see them.\n";

enum { MOST_ELEMENTS = 1 << 28, SMOOTHED_LENGTH = 1024, STEPS = 200 };

typedef struct {
    float a, *x, *y; /* pinned */
    float *first_y;
    size_t n, shown;
    int chunks;
    float ms[STAGE_COUNT];
} Call;

static void call_in_turn(void *context) {
    Call *call = context;
    saxpy_timed(call->a, call->x, call->y, call->n, call->ms);
}

static void call_in_chunks(void *context) {
    Call *call = context;
    saxpy_pipelined(call->a, call->x, call->y, call->n, call->chunks);
}

static void print_start(const char *name, const float *values, size_t n, size_t shown) {
    printf("  %s =", name);
    for (size_t i = 0; i < n && i < shown; i++)
        printf(" %.7g", values[i]);
    puts(n > shown ? " ..." : "");
}

static double due_at(const Call *call, size_t i) {
    return (double)call->a * call->x[i] + call->first_y[i];
}

static bool try_saxpy(const char *name, TimedWork *work, Call *call) {
    printf("\n%s:\n", name);
    memcpy(call->y, call->first_y, call->n * sizeof(float));
    ProgramStep step = {name, work, call, TIMER_WALL, .bytes = 12.0 * (double)call->n};
    timeline_start();
    bool has_run = program_step_run(&step);
    timeline_draw();
    if (!has_run)
        return true;
    AnswerCheck check = {0};
    for (size_t i = 0; i < call->n; i++) {
        double size = fabs(due_at(call, i)) + 2 * fabsf(call->first_y[i]);
        answer_compare(&check, call->y[i], due_at(call, i), FLT_EPSILON * size + FLT_MIN, "y[%zu]",
                       i);
    }
    print_start("y", call->y, call->n, call->shown);
    answer_report(&check);
    program_step_print_cost(&step);
    if (work == call_in_turn)
        printf("  by its events%s: %.3g ms up, %.3g ms in the kernel, %.3g ms down\n",
               backend_is_simulator() ? ", estimated" : "", call->ms[STAGE_UPLOAD],
               call->ms[STAGE_KERNEL], call->ms[STAGE_DOWNLOAD]);
    return check.wrong == 0;
}

typedef struct {
    float *values; /* on the device */
    int n;
} Series;

static void call_smoothing(void *context) {
    const Series *series = context;
    smooth_by_graph(series->values, series->n, STEPS);
}

static bool try_smoothing(const Call *call) {
    int n = call->n < SMOOTHED_LENGTH ? (int)call->n : SMOOTHED_LENGTH;
    float got[SMOOTHED_LENGTH] = {0};
    double due[2][SMOOTHED_LENGTH] = {0}, largest = 0;
    for (int i = 0; i < n; i++) {
        due[0][i] = due[1][i] = got[i] = (float)due_at(call, (size_t)i);
        largest = fmax(largest, fabsf(got[i]));
    }
    for (int step = 0; step < STEPS; step++) {
        const double *old = due[step % 2];
        for (int i = 1; i < n - 1; i++)
            due[1 - step % 2][i] = (old[i - 1] + 2 * old[i] + old[i + 1]) / 4;
    }
    printf("\nsmooth_by_graph, %d steps on %d elements:\n", STEPS, n);
    Series series = {device_array_from(got, (size_t)n, sizeof *got), n};
    ProgramStep step = {"smooth_by_graph", call_smoothing, &series, TIMER_WALL, .flops = 0};
    AnswerCheck check = {0};
    if (program_step_run(&step)) {
        CUDA_CHECK(cudaMemcpy(got, series.values, n * sizeof *got, cudaMemcpyDeviceToHost));
        for (int i = 0; i < n; i++)
            answer_compare(&check, got[i], due[STEPS % 2][i], 1e-4 * largest + FLT_MIN, "[%d]", i);
        print_start("smoothed", got, (size_t)n, call->shown);
        answer_report(&check);
        program_step_print_cost(&step);
    }
    CUDA_CHECK(cudaFree(series.values));
    return check.wrong == 0;
}

static void make_vectors(Call *call, const char *source) {
    double number = 0;
    NumberTable table = {0};
    if (parse_decimal(source, &number)) {
        call->n = (size_t)argument_whole("N", source, 1, MOST_ELEMENTS);
    } else {
        table = number_file_load(source, MOST_ELEMENTS);
        if (table.cols != 2)
            refuse_input("%s has %zu columns; two are due, x and y", source, table.cols);
        call->n = table.rows;
    }
    program_limit_size("the length", (long long)call->n, 1 << 24);
    CUDA_CHECK(cudaMallocHost((void **)&call->x, call->n * sizeof(float)));
    CUDA_CHECK(cudaMallocHost((void **)&call->y, call->n * sizeof(float)));
    call->first_y = host_array(call->n, sizeof(float));
    for (size_t i = 0; i < call->n; i++) {
        call->x[i] = table.values ? table.values[2 * i] : (float)(i % 100);
        call->first_y[i] = table.values ? table.values[2 * i + 1] : (float)(i % 7);
        if (fabs(due_at(call, i)) > FLT_MAX || isinf(call->a * call->x[i]))
            refuse_input("A x + y is more than a float holds, at element %zu", i + 1);
    }
    number_table_free(&table);
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    Call call = {.chunks = 4, .shown = arguments_take_flag(&arguments, "--print") ? SIZE_MAX : 6};
    arguments_expect_at_most(&arguments, 3);
    if (arguments.count > 1)
        call.chunks = (int)argument_whole("CHUNKS", arguments.words[1], 1, 10000);
    double a = 2;
    if (arguments.count > 2 && (!parse_decimal(arguments.words[2], &a) || fabs(a) > FLT_MAX))
        refuse_input("A must be a number that a float holds, not \"%s\"", arguments.words[2]);
    call.a = (float)a;
    make_vectors(&call, arguments.count > 0 ? arguments.words[0] : "1048576");
    program_print_backend();
    printf("y = %g x + y on %zu elements; the pipeline has %d chunks.\n", a, call.n, call.chunks);

    bool is_right = try_saxpy("saxpy_timed", call_in_turn, &call);
    is_right &= try_saxpy("saxpy_pipelined", call_in_chunks, &call);
    is_right &= try_smoothing(&call);
    if (!backend_is_simulator())
        puts("\nAdd BACKEND=sim to see the timelines.");
    CUDA_CHECK(cudaFreeHost(call.x));
    CUDA_CHECK(cudaFreeHost(call.y));
    free(call.first_y);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
