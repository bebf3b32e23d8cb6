/* Complex arithmetic. The core tasks take host pointers, so they show the speed of the bus. No part
 * is above 1, and the error is the largest difference from the host's result. */
#include "bench.h"
#include "peers.h"

#include <math.h>

#pragma weak complex_add_scalar
#pragma weak complex_multiply_planes
#pragma weak complex_multiply
#pragma weak multiply_by_cub

enum { PERIOD_IN_FLOATS = 2 * PERIOD, LARGEST_ON_HOST = 1 << 23 };

static const float ADDEND = 0.25F;

static size_t n;
static const float *a_values, *b_values;
static Complex *a, *b, *out;
static ComplexPlanes a_planes, b_planes, out_planes;

static float *plane_of(const float *values, size_t part) {
    float *plane = new_on_host(PERIOD, sizeof *plane);
    for (size_t i = 0; i < PERIOD; i++)
        plane[i] = values[2 * i + part];
    return plane;
}

static ComplexPlanes input_planes(const float *values) {
    return (ComplexPlanes){new_input(plane_of(values, 0), PERIOD, n, sizeof(float)),
                           new_input(plane_of(values, 1), PERIOD, n, sizeof(float)), n};
}

/* Each layout is made in the first call that needs it, which is not timed. */
static Work prepare_product(size_t size) {
    n = size;
    a_values = random_floats(PERIOD_IN_FLOATS, -1, 1);
    b_values = random_floats(PERIOD_IN_FLOATS, -1, 1);
    out = NULL;
    out_planes.n = 0;
    return (Work){6.0 * (double)n, 3.0 * (double)n * sizeof(Complex)};
}

static void call_planes(Function multiply) {
    if (out_planes.n == 0) {
        a_planes = input_planes(a_values);
        b_planes = input_planes(b_values);
        out_planes = (ComplexPlanes){new_output(n, sizeof(float)), new_output(n, sizeof(float)), n};
    }
    ((__typeof__(&complex_multiply_planes))multiply)(a_planes, b_planes, out_planes);
}

static void call_structs(Function multiply) {
    if (!out) {
        a = new_input(a_values, PERIOD, n, sizeof *a);
        b = new_input(b_values, PERIOD, n, sizeof *b);
        out = new_output(n, sizeof *out);
    }
    ((__typeof__(&complex_multiply))multiply)(a, b, out, n);
}

static double error_of_product(void) {
    float *expected = new_on_host(PERIOD_IN_FLOATS, sizeof *expected);
    for (size_t i = 0; i < PERIOD_IN_FLOATS; i += 2) {
        double re = a_values[i], im = a_values[i + 1];
        expected[i] = (float)(re * b_values[i] - im * b_values[i + 1]);
        expected[i + 1] = (float)(re * b_values[i + 1] + im * b_values[i]);
    }
    if (out)
        return largest_difference((const float *)out, expected, PERIOD_IN_FLOATS, 2 * n);
    return fmax(largest_difference(out_planes.re, plane_of(expected, 0), PERIOD, n),
                largest_difference(out_planes.im, plane_of(expected, 1), PERIOD, n));
}

static Work prepare_sum(size_t size) {
    n = size;
    a_values = random_floats(PERIOD_IN_FLOATS, -1, 1);
    a = new_input(a_values, PERIOD, n, sizeof *a);
    return (Work){2.0 * (double)n, 2.0 * (double)n * sizeof(Complex)};
}

static void call_add(Function add) {
    ((__typeof__(&complex_add_scalar))add)(a, n, ADDEND);
}

static double error_of_sum(void) {
    float *expected = new_on_host(PERIOD_IN_FLOATS, sizeof *expected);
    for (size_t i = 0; i < PERIOD_IN_FLOATS; i++)
        expected[i] = a_values[i] + ADDEND;
    return largest_difference((const float *)a, expected, PERIOD_IN_FLOATS, 2 * n);
}

static const Contest contests[] = {
    {"lab03-complex-struct", "lab03-add", "Adding to n complex numbers on the host", "n",
     .sizes = {1 << 11, 1 << 15, 1 << 19, LARGEST_ON_HOST}, .simulator_size = 1 << 15,
     .largest = 1 << 28, .measure = SHOW_BYTES, .prepare = prepare_sum, .error = error_of_sum,
     .steps = {{STEP(complex_add_scalar, "add.cu", call_add), .on_host = true}}},
    {"lab03-complex-struct", "lab03-multiply", "The products of n pairs of complex numbers", "n",
     .sizes = {1 << 15, 1 << 19, LARGEST_ON_HOST, 1 << 25, 1 << 27}, .simulator_size = 1 << 15,
     .largest = (size_t)1 << 32, .measure = SHOW_BYTES, .prepare = prepare_product,
     .error = error_of_product, .tolerance = 2e-6,
     .steps = {{STEP(complex_multiply_planes, "planes.cu", call_planes), .on_host = true,
                .largest = LARGEST_ON_HOST},
               {STEP(complex_multiply, "fast.cu", call_structs)},
               {LIBRARY("cub::DeviceTransform", multiply_by_cub, call_structs)}}},
};

CONTESTS(contests)
