#include "complex_struct.h"
#include "suite.h"

#include <math.h>

FIELDS(Complex, re, im);

SIGNATURE(Product, void, IN(Complex, a, n), IN(Complex, b, n), OUT(Complex, out, n),
          VALUE(size_t, n));

static void multiply_with(Product *x, double square_of_i) {
    double *tolerances = tolerances_of(x->out);
    for (size_t i = 0; i < x->n; i++) {
        double re = x->a[i].re, im = x->a[i].im;
        Complex b = x->b[i];
        x->out[i] =
            (Complex){(float)(re * b.re + square_of_i * im * b.im), (float)(re * b.im + im * b.re)};
        tolerances[2 * i] = tolerances[2 * i + 1] =
            float_error(9) * (fabs(re) + fabs(im)) * (fabsf(b.re) + fabsf(b.im));
    }
}

static void multiply(Product *x) {
    multiply_with(x, -1);
}

static void multiply_wrongly(Product *x) {
    multiply_with(x, 1);
    could_be("a sign is wrong: i times i is -1.");
}

static void rules(const Product *x) {
    if (x->n >= 65536)
        require_parallel_work();
    if (x->n >= 8192)
        require_wide_accesses(sizeof(Complex));
}

TASK(complex_multiply, Product, .reference = multiply, .mistakes = multiply_wrongly, .rules = rules,
     .does_arithmetic = true);

Test(fast, plain_whole_blocks) {
    TRY(complex_multiply, {.n = 32}, {.n = 1024}, {.n = 8192});
}

Test(fast, odd_lengths) {
    TRY(complex_multiply, {.n = 0}, {.n = 1}, {.n = 7}, {.n = 1025},
        {.n = 4000037, .gpu_only = true});
}

Test(fast, misaligned_pointers) {
    TRY(complex_multiply, {.n = 1, .shifts = {1, 1, 1}}, {.n = 32, .shifts = {1, 0, 0}},
        {.n = 33, .shifts = {0, 1, 0}}, {.n = 34, .shifts = {0, 0, 1}},
        {.n = 4999, .shifts = {1, 1, 1}});
}

Test(fast, in_place) {
    TRY(complex_multiply, {.n = 9, .in_place = true},
        {.n = 100, .in_place = true, .shifts = {1, 1}}, {.n = 70001, .in_place = true});
}

Test(fast, rule_any_length, .description = "more numbers than 32 bits can count") {
    TRY(complex_multiply, {.n = VAST}, {.n = VAST, .shifts = {1, 0, 0}});
}

Test(fast, rule_speed) {
    TRY(complex_multiply, {.n = 1 << 22, .timed = true});
}
