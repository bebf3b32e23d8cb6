#include "complex_struct.h"
#include "suite.h"

#include <math.h>

SIGNATURE(Planes, void, HOST_IN(float, a_re, n), HOST_IN(float, a_im, n), HOST_IN(float, b_re, n),
          HOST_IN(float, b_im, n), HOST_OUT(float, out_re, n), HOST_OUT(float, out_im, n),
          VALUE(size_t, n));

static void in_structs(const float *a_re, const float *a_im, const float *b_re, const float *b_im,
                       float *out_re, float *out_im, size_t n) {
    complex_multiply_planes((ComplexPlanes){(float *)a_re, (float *)a_im, n},
                            (ComplexPlanes){(float *)b_re, (float *)b_im, n},
                            (ComplexPlanes){out_re, out_im, n});
}

/* Each part of the product is x·y + sign·z·w. */
static void combine(float *part, const float *x, const float *y, double sign, const float *z,
                    const float *w, size_t n) {
    for (size_t i = 0; i < n; i++)
        part[i] = (float)((double)x[i] * y[i] + sign * z[i] * w[i]);
}

/* The tolerance is wide enough for the form with three multiplications too. */
static void multiply(Planes *x) {
    combine(x->out_re, x->a_re, x->b_re, -1, x->a_im, x->b_im, x->n);
    combine(x->out_im, x->a_re, x->b_im, 1, x->a_im, x->b_re, x->n);
    double *re = tolerances_of(x->out_re), *im = tolerances_of(x->out_im), error = float_error(9);
    for (size_t i = 0; i < x->n; i++)
        re[i] = im[i] = error * (fabsf(x->a_re[i]) + fabsf(x->a_im[i])) *
                        (fabsf(x->b_re[i]) + fabsf(x->b_im[i]));
}

static void multiply_wrongly(Planes *x) {
    static const char REUSED[] =
        "an operand's real part was overwritten by the product's, and then used again.";
    combine(x->out_re, x->a_re, x->b_re, 0, x->a_im, x->b_im, x->n);
    combine(x->out_im, x->a_im, x->b_im, 0, x->a_im, x->b_im, x->n);
    could_be("the cross terms are missing: (a + bi)(c + di) has four products.");
    combine(x->out_re, x->a_re, x->b_re, 1, x->a_im, x->b_im, x->n);
    could_be("a sign is wrong: i times i is -1.");
    combine(x->out_im, x->a_re, x->b_im, -1, x->a_im, x->b_re, x->n);
    could_be("a sign is wrong: both cross terms are added.");
    multiply(x);
    combine(x->out_im, x->out_re, x->b_im, 1, x->a_im, x->b_re, x->n);
    could_be(REUSED);
    multiply(x);
    combine(x->out_im, x->a_re, x->b_im, 1, x->a_im, x->out_re, x->n);
    could_be(REUSED);
}

static void rules(const Planes *x) {
    require_flops(6 * x->n);
    if (x->n >= 65536)
        require_parallel_work();
}

TASK(in_structs, Planes, .name = "complex_multiply_planes", .reference = multiply,
     .mistakes = multiply_wrongly, .rules = rules, .does_arithmetic = true);

Test(planes, plain_whole_blocks) {
    TRY(in_structs, {.n = 32}, {.n = 256}, {.n = 1024});
}

Test(planes, few_numbers) {
    TRY(in_structs, {.n = 0}, {.n = 1}, {.n = 7}, {.n = 101});
}

Test(planes, many_blocks,
     .description = "up to more numbers than 1024 blocks of 1024 have threads") {
    TRY(in_structs, {.n = 1025}, {.n = 1024 * 1024 + 1025}, {.n = 4000037, .gpu_only = true});
}
