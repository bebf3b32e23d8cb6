#include "calculator.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"
#include "vector_calculator.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    const char *formula;
    VectorOp op;
} operations[OPERATION_COUNT] = {
    [ADD] = {"add", "a + b", VECTOR_ADD},
    [SUBTRACT] = {"subtract", "a - b", VECTOR_SUB},
    [MULTIPLY] = {"multiply", "a * b", VECTOR_MUL},
    [DIVIDE] = {"divide", "a / b", VECTOR_DIV},
    [SCALE] = {.name = "scale"},
    [PRINT] = {.name = "print"},
};

/* Grids small enough that, at the default lengths, vector_scale has to stride. */
enum { SCALE_THREADS = 256, SCALE_BLOCKS = 1024, SIMULATED_SCALE_BLOCKS = 2 };

const char *operation_name(Operation operation) {
    return operations[operation].name;
}

bool operation_find(const char *word, Operation *operation) {
    size_t length = strlen(word);
    for (Operation candidate = ADD; candidate < OPERATION_COUNT; candidate++) {
        if (length >= 3 && strncasecmp(word, operation_name(candidate), length) == 0) {
            *operation = candidate;
            return true;
        }
    }
    return false;
}

bool parse_factor(const char *text, float *factor) {
    double number;
    if (!parse_decimal(text, &number) || fabs(number) > FLT_MAX)
        return false;
    *factor = (float)number;
    return true;
}

typedef struct {
    Operation operation;
    float factor;
    float *d_a, *d_b, *d_out;
    size_t n;
} Calculation;

static void call_task(void *context) {
    const Calculation *call = context;
    int blocks = backend_is_simulator() ? SIMULATED_SCALE_BLOCKS : SCALE_BLOCKS;
    if (call->operation == SCALE)
        vector_scale(call->factor, call->d_a, call->d_out, call->n, blocks, SCALE_THREADS);
    else
        vector_apply(operations[call->operation].op, call->d_a, call->d_b, call->d_out, call->n);
}

/* One operation in double, rounded to float, gives exactly the IEEE float result. */
static float reference(const Calculation *call, double a, double b) {
    switch (call->operation) {
    case ADD: return (float)(a + b);
    case SUBTRACT: return (float)(a - b);
    case MULTIPLY: return (float)(a * b);
    case DIVIDE: return (float)(a / b);
    default: return (float)(call->factor * a);
    }
}

static bool check_result(const Calculation *call, const Vectors *vectors, const float *out) {
    AnswerCheck check = {0};
    for (size_t j = 0; j < vectors->n; j++) {
        float expected = reference(call, vectors->a[j], vectors->b[j]);
        if (isnan(expected) && isnan(out[j]))
            continue; /* 0/0, which has no value to compare */
        answer_compare(&check, out[j], expected, 0, "element %zu", j);
    }
    return answer_report(&check);
}

static void show_result(Calculator *calculator, const Calculation *call) {
    float *out = host_array(call->n, sizeof(float));
    CUDA_CHECK(cudaMemcpy(out, call->d_out, call->n * sizeof(float), cudaMemcpyDeviceToHost));
    char scaled[32];
    snprintf(scaled, sizeof scaled, "%.7g * a", call->factor);
    print_vector(call->operation == SCALE ? scaled : operations[call->operation].formula, out,
                 call->n, calculator->print_in_full);
    calculator->any_wrong |= !check_result(call, &calculator->vectors, out);
    free(out);
}

void calculator_run(Calculator *calculator, Operation operation, float factor) {
    const Vectors *vectors = &calculator->vectors;
    size_t n = vectors->n;
    if (operation == PRINT) {
        print_vector("a", vectors->a, n, calculator->print_in_full);
        print_vector("b", vectors->b, n, calculator->print_in_full);
        return;
    }

    Calculation call = {.operation = operation, .factor = factor, .n = n};
    call.d_a = device_array_from(vectors->a, n, sizeof(float));
    call.d_b = device_array_from(vectors->b, n, sizeof(float));
    call.d_out = device_array(n, sizeof(float));
    device_array_poison(call.d_out, n, sizeof(float));
    double vectors_moved = operation == SCALE ? 2 : 3;
    ProgramStep step = {operation_name(operation),
                        call_task,
                        &call,
                        TIMER_EVENTS,
                        .bytes = vectors_moved * (double)n * sizeof(float),
                        .topics = COUNTS_COALESCING};
    if (program_step_run(&step)) {
        show_result(calculator, &call);
        program_step_print_cost(&step);
    }
    CUDA_CHECK(cudaFree(call.d_a));
    CUDA_CHECK(cudaFree(call.d_b));
    CUDA_CHECK(cudaFree(call.d_out));
}
