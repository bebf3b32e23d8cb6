#include "challenge.h"

#include <math.h>

/* Element i belongs to the row or column i / step % lines, which shares one scale. */
static Array *operand(const char *name, size_t count, size_t step, size_t lines, int variant) {
    double *values = random_values(count);
    for (size_t i = 0; i < count && variant & FAR_APART; i++)
        values[i] = ldexp(values[i], (int)(i / step % lines % 5) * 20 - 40);
    return input_array(name, DEVICE_FLOATS, values, count);
}

double try_challenge(Multiply *multiply, const char *name, const int *sizes,
                     size_t extra_roundings) {
    int n = sizes[0], m = sizes[1], p = sizes[2], variant = sizes[3];
    Product x = {(size_t)n, (size_t)m, (size_t)p, .extra_roundings = extra_roundings};
    misalign_next_array(variant & SHIFT_A ? sizeof(float) : 0);
    x.a = operand("a", x.n * x.m, x.m, x.n, variant);
    misalign_next_array(variant & SHIFT_B ? sizeof(float) : 0);
    x.b = operand("b", x.m * x.p, 1, x.p, variant);
    misalign_next_array(variant & SHIFT_C ? sizeof(float) : 0);
    x.c = output_array("c", DEVICE_FLOATS, x.n * x.p);
    CALL(multiply(x.a->pointer, x.b->pointer, x.c->pointer, n, m, p),
         "%s(a%s, b%s, c%s, n=%d, m=%d, p=%d)%s", name, shift_of(x.a), shift_of(x.b), shift_of(x.c),
         n, m, p, variant & FAR_APART ? " on values from 1e-12 to 1e12" : "");
    expect_product(x);
    return rules_apply() && (n | m | p) % 128 == 0 ? (double)(x.n * x.m * x.p) : 0;
}
