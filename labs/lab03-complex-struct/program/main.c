/* Lab 03's program: sends complex numbers through both tasks, and compares the two layouts. */
#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "complex_struct.h"
#include "lab_program.h"
#include "layouts.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: make run LAB=03 ARGS='[N] [--print]'\n"
    "Adds 10000 to both parts of the numbers (i, i*i), multiplies each number by that sum, and\n"
    "compares an array of structs with separate planes.\n"
    "\n"
    "  N        how many numbers: 0 to 100000000, or to 2000000 on the simulator; by default 100\n"
    "  --print  print every sum and product, not only the first 100 sums and 3 products\n";

enum { DEFAULT_COUNT = 100, MAX_COUNT = 100000000, MAX_SIMULATED_COUNT = 2000000 };
enum { SHOWN_SUMS = 100, SHOWN_PRODUCTS = 3 };

/* Fewer numbers than these would show the cost of a launch, not of a layout. */
enum { LAYOUT_COUNT = 1 << 24, SIMULATED_LAYOUT_COUNT = 4096 };

static const float addend = 10000;

static Complex number_at(size_t i) {
    return (Complex){(float)i, (float)(i * i)};
}

static Complex sum_at(size_t i) {
    Complex z = number_at(i);
    return (Complex){(float)((double)z.re + addend), (float)((double)z.im + addend)};
}

/* Prints number i if it is among the first `shown`, and an ellipsis in place of the rest. */
static void print_number(Complex z, size_t i, size_t shown) {
    if (i < shown)
        printf("%f , %f\n", z.re, z.im);
    else if (i == shown)
        printf("...\n");
}

typedef struct {
    Complex *values;
    size_t n;
} Addition;

static void call_add(void *context) {
    const Addition *call = context;
    complex_add_scalar(call->values, call->n, addend);
}

static bool try_add(size_t n, size_t shown) {
    Addition call = {host_array(n, sizeof(Complex)), n};
    for (size_t i = 0; i < n; i++)
        call.values[i] = number_at(i);
    ProgramStep step = {"complex_add_scalar",
                        call_add,
                        &call,
                        TIMER_WALL,
                        .bytes = 2.0 * (double)n * sizeof(Complex),
                        .topics = COUNTS_TRANSFERS};
    AnswerCheck check = {0};
    if (program_step_run(&step)) {
        printf("%s: (i, i*i) + %g for %zu numbers, as re , im\n", step.name, addend, n);
        for (size_t i = 0; i < n; i++) {
            print_number(call.values[i], i, shown);
            answer_compare(&check, call.values[i].re, sum_at(i).re, 0, "values[%zu].re", i);
            answer_compare(&check, call.values[i].im, sum_at(i).im, 0, "values[%zu].im", i);
        }
        answer_report(&check);
        program_step_print_cost(&step);
    }
    free(call.values);
    return check.wrong == 0;
}

typedef struct {
    ComplexPlanes a, b, out;
} Multiplication;

static void call_multiply(void *context) {
    const Multiplication *call = context;
    complex_multiply_planes(call->a, call->b, call->out);
}

/* Leaves the planes all NaN if `number` is NULL. */
static ComplexPlanes make_planes(size_t n, Complex (*number)(size_t i)) {
    ComplexPlanes planes = {host_array(n, sizeof(float)), host_array(n, sizeof(float)), n};
    for (size_t i = 0; number && i < n; i++) {
        planes.re[i] = number(i).re;
        planes.im[i] = number(i).im;
    }
    return planes;
}

static void free_planes(ComplexPlanes planes) {
    free(planes.re);
    free(planes.im);
}

/* Each part of a product is a sum of two terms, and its rounding is relative to their sizes. */
static void check_part(AnswerCheck *check, float got, double term, double other_term,
                       const char *part, size_t i) {
    double tolerance = 2 * FLT_EPSILON * (fabs(term) + fabs(other_term));
    answer_compare(check, got, term + other_term, tolerance, "out.%s[%zu]", part, i);
}

static bool try_multiply(size_t n, size_t shown) {
    Multiplication call = {make_planes(n, number_at), make_planes(n, sum_at), make_planes(n, NULL)};
    ProgramStep step = {"complex_multiply_planes",
                        call_multiply,
                        &call,
                        TIMER_WALL,
                        .bytes = 3.0 * (double)n * sizeof(Complex),
                        .topics = COUNTS_TRANSFERS};
    AnswerCheck check = {0};
    if (program_step_run(&step)) {
        printf("%s: each number times its sum\n", step.name);
        for (size_t i = 0; i < n; i++) {
            Complex x = number_at(i), y = sum_at(i), got = {call.out.re[i], call.out.im[i]};
            print_number(got, i, shown);
            check_part(&check, got.re, (double)x.re * y.re, -(double)x.im * y.im, "re", i);
            check_part(&check, got.im, (double)x.re * y.im, (double)x.im * y.re, "im", i);
        }
        answer_report(&check);
        program_step_print_cost(&step);
    }
    free_planes(call.a);
    free_planes(call.b);
    free_planes(call.out);
    return check.wrong == 0;
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    bool print = arguments_take_flag(&arguments, "--print");
    arguments_expect_at_most(&arguments, 1);
    size_t n = DEFAULT_COUNT;
    if (arguments.count == 1)
        n = (size_t)argument_whole("N", arguments.words[0], 0, MAX_COUNT);
    program_limit_size("N", (long long)n, MAX_SIMULATED_COUNT);

    program_print_backend();
    bool right = try_add(n, print ? n : SHOWN_SUMS);
    right &= try_multiply(n, print ? n : SHOWN_PRODUCTS);
    right &= compare_layouts(backend_is_simulator() ? SIMULATED_LAYOUT_COUNT : LAYOUT_COUNT);
    return right ? 0 : 1;
}
