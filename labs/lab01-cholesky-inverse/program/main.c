/* Lab 01's program: inverts one matrix by both methods, and checks each inverse. */
#include "arguments.h"
#include "buffers.h"
#include "cholesky_inverse.h"
#include "lab_program.h"
#include "matrix.h"
#include "print_matrix.h"
#include "reference.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: make run LAB=01 ARGS='[N | FILE] [--print]'\n"
    "Inverts a symmetric positive-definite matrix, by default [[2, 1], [1, 2]].\n"
    "\n"
    "  N        generate an N x N matrix: 1 to 8192, or to 1024 on the simulator\n"
    "  FILE     read the matrix, a row on each line, up to 1024 x 1024; separate the numbers by\n"
    "           spaces, tabs, commas or semicolons\n"
    "  --print  print the matrices even when they are larger than 8 x 8\n";

enum { MAX_ORDER = 8192, MAX_SIMULATED_ORDER = 1024, MAX_PRINTED_ORDER = 8 };

typedef struct {
    const char *name;
    int (*invert)(const float *a, float *inverse, int n);
    double flops_per_n_cubed;
} Method;

static const Method methods[] = {
    {"spd_inverse_solve", spd_inverse_solve, 7.0 / 3},
    {"spd_inverse_potri", spd_inverse_potri, 1},
};

typedef struct {
    const Method *method;
    const Matrix *a;
    float *inverse;
    int verdict;
} Inversion;

static void invert(void *context) {
    Inversion *call = context;
    call->verdict = call->method->invert(call->a->values, call->inverse, call->a->n);
}

/* Returns whether the method was right. If it rightly stopped at a minor, sets *bad_minor. */
static bool try_method(const Method *method, const Matrix *a, Breakdown expected, bool print,
                       int *bad_minor) {
    int n = a->n;
    Inversion call = {method, a, host_array((size_t)n * n, sizeof(float)), 0};
    ProgramStep step = {method->name,
                        invert,
                        &call,
                        TIMER_WALL,
                        .flops = method->flops_per_n_cubed * n * n * n,
                        .topics = COUNTS_TRANSFERS};
    bool right = true;
    if (program_step_run(&step)) {
        printf("%s: returned %d\n", method->name, call.verdict);
        int stop = call.verdict == 0 ? n + 1 : call.verdict;
        if (call.verdict > n || stop < expected.earliest || stop > expected.latest) {
            printf("  WRONG: it should return %d\n", expected.latest > n ? 0 : expected.latest);
            right = false;
        } else if (call.verdict != 0) {
            *bad_minor = call.verdict;
        } else {
            if (print)
                print_float_matrix("inverse", call.inverse, n, n);
            right = reference_check_inverse(a, call.inverse);
            program_step_print_cost(&step);
        }
    }
    free(call.inverse);
    return right;
}

static Matrix choose_matrix(const Arguments *arguments) {
    if (arguments->count == 0)
        return matrix_example();
    double number;
    if (!parse_decimal(arguments->words[0], &number))
        return matrix_load(arguments->words[0]);
    int n = (int)argument_whole("N", arguments->words[0], 1, MAX_ORDER);
    program_limit_size("N", n, MAX_SIMULATED_ORDER);
    return matrix_generate(n);
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    bool print = arguments_take_flag(&arguments, "--print");
    arguments_expect_at_most(&arguments, 1);
    Matrix a = choose_matrix(&arguments);
    print |= a.n <= MAX_PRINTED_ORDER;

    program_print_backend();
    printf("Inverting a %d x %d matrix\n", a.n, a.n);
    if (print)
        print_float_matrix("A", a.values, a.n, a.n);

    /* The tasks get even a matrix that is known to be bad: saying so is part of their contract. */
    Breakdown expected = reference_breakdown(&a);
    int bad_minor = expected.latest;
    bool right = true;
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        right &= try_method(&methods[i], &a, expected, print, &bad_minor);

    if (right && bad_minor <= a.n)
        refuse_input("%s:%zu: the matrix is not positive definite%s: its leading minor of order "
                     "%d, which ends on this line, is not positive",
                     a.path, a.lines[bad_minor - 1],
                     expected.latest > a.n ? " to float precision" : "", bad_minor);
    matrix_free(&a);
    return right ? 0 : 1;
}
