#include "complex_struct.h"
#include "suite.h"

FIELDS(Complex, re, im);

SIGNATURE(Adding, void, HOST_INOUT(Complex, values, n), VALUE(size_t, n), VALUE(float, value));

static void fill(Adding *x) {
    x->value = (float)(3 * random_real());
}

static void add(Adding *x) {
    for (size_t i = 0; i < x->n; i++)
        x->values[i] = (Complex){x->values[i].re + x->value, x->values[i].im + x->value};
}

static void add_truncated(Adding *x) {
    x->value = (float)(int)x->value;
    add(x);
    could_be("`value` was truncated to an integer.");
}

static void rules(const Adding *x) {
    if (x->n >= 65536)
        require_parallel_work();
}

TASK(complex_add_scalar, Adding, .fill = fill, .reference = add, .mistakes = add_truncated,
     .rules = rules, .does_arithmetic = true);

Test(add, plain_whole_blocks) {
    TRY(complex_add_scalar, {.n = 32}, {.n = 256}, {.n = 1024});
}

Test(add, few_numbers) {
    TRY(complex_add_scalar, {.n = 0}, {.n = 1}, {.n = 3}, {.n = 100});
}

Test(add, many_blocks, .description = "up to more numbers than 1024 blocks of 1024 have threads") {
    TRY(complex_add_scalar, {.n = 1025}, {.n = 1024 * 1024 + 1025},
        {.n = 20000003, .gpu_only = true});
}
