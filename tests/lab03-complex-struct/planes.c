#include "complex_struct.h"
#include "grader.h"

#include <math.h>

CONTRACT(complex_multiply_planes);

/* n */
static const Case cases[] = {
    {PLAIN, {32}},
    {PLAIN, {256}},
    {PLAIN, {1024}},
    {AWKWARD, {0}},
    {AWKWARD, {1}},
    {AWKWARD, {7}},
    {AWKWARD, {101}},
    {AWKWARD | PROBE, {1025}},
    {AWKWARD | LARGE, {66001}},
    {AWKWARD | LARGE | GPU_ONLY, {4000037}},
};

typedef struct {
    Array *re, *im;
} Planes;

static ComplexPlanes argument(Planes planes) {
    return (ComplexPlanes){planes.re->pointer, planes.im->pointer, planes.re->count};
}

static Array *random_plane(const char *name, size_t n) {
    return input_array(name, HOST_FLOATS, random_values(n), n);
}

/* Each part of the product is x·y + sign·z·w. */
static double *combination(const Array *x, const Array *y, double sign, const Array *z,
                           const Array *w) {
    double *values = new_values(x->count);
    for (size_t i = 0; i < x->count; i++)
        values[i] = x->before[i] * y->before[i] + sign * z->before[i] * w->before[i];
    return values;
}

static void try_planes(const int *sizes) {
    size_t n = (size_t)sizes[0];
    Planes a = {random_plane("a.re", n), NULL};
    a.im = random_plane("a.im", n);
    Planes b = {random_plane("b.re", n), NULL};
    b.im = random_plane("b.im", n);
    Planes out = {output_array("out.re", HOST_FLOATS, n), output_array("out.im", HOST_FLOATS, n)};
    CALL(complex_multiply_planes(argument(a), argument(b), argument(out)),
         "complex_multiply_planes(a, b, out) with n=%zu", n);

    /* Wide enough for the form with three multiplications too. */
    double *tolerances = new_values(n);
    for (size_t i = 0; i < n; i++)
        tolerances[i] = float_error(8) * (fabs(a.re->before[i]) + fabs(a.im->before[i])) *
                        (fabs(b.re->before[i]) + fabs(b.im->before[i]));
    static const char NO_CROSS[] =
        "the cross terms are missing: (a + bi)(c + di) has four products.";
    static const char REUSED[] =
        "an operand's real part was overwritten by the product's, and then used again.";
    const Array real_part = {.count = n, .before = combination(a.re, b.re, -1, a.im, b.im)};
    expect((Expectation){out.re, real_part.before, tolerances,
                         .guesses = {{combination(a.re, b.re, 0, a.im, b.im), NO_CROSS},
                                     {combination(a.re, b.re, 1, a.im, b.im),
                                      "a sign is wrong: i times i is -1."}}});
    expect((Expectation){out.im, combination(a.re, b.im, 1, a.im, b.re), tolerances,
                         .guesses = {{combination(a.im, b.im, 0, a.im, b.im), NO_CROSS},
                                     {combination(a.re, b.im, -1, a.im, b.re),
                                      "a sign is wrong: both cross terms are added."},
                                     {combination(&real_part, b.im, 1, a.im, b.re), REUSED},
                                     {combination(a.re, b.im, 1, a.im, &real_part), REUSED}}});
    if (rules_apply())
        require_flops(6 * n);
}

const Task TASK = {CASES(cases), .try_case = try_planes, .takes_host_pointers = true};
