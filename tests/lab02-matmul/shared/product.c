#include "product.h"

#include <math.h>

Product new_product(int n, int m, int p) {
    Product product = {.n = (size_t)n, .m = (size_t)m, .p = (size_t)p};
    size_t in_a = product.n * product.m;
    size_t in_b = product.m * product.p;
    product.a = input_array("a", DEVICE_FLOATS, random_values(in_a), in_a);
    product.b = input_array("b", DEVICE_FLOATS, random_values(in_b), in_b);
    product.c = output_array("c", DEVICE_FLOATS, product.n * product.p);
    return product;
}

/* The product over k from `first` up to `end`, adding the terms' sizes to `sizes` if it is given.
 */
static double *partial_product(Product x, size_t first, size_t end, double *sizes) {
    double *sums = new_values(x.n * x.p);
    for (size_t row = 0; row < x.n; row++)
        for (size_t k = first; k < end; k++)
            for (size_t column = 0; column < x.p; column++) {
                double term = x.a->before[row * x.m + k] * x.b->before[k * x.p + column];
                sums[row * x.p + column] += term;
                if (sizes)
                    sizes[row * x.p + column] += fabs(term);
            }
    return sums;
}

void expect_product(Product product) {
    static const char SHORT[] =
        "the last, partial tile along k is left out; round the tile count up.";
    size_t m = product.m;
    double *tolerances = new_values(product.c->count);
    Expectation expectation = {.array = product.c,
                               .values = partial_product(product, 0, m, tolerances),
                               .tolerances = tolerances,
                               .columns = product.p};
    for (size_t i = 0; i < product.c->count; i++)
        tolerances[i] *= float_error(m + 1 + product.extra_roundings);
    if (product.c->count * m < 100000) { /* a failure is shown on a small case */
        expectation.guesses[0] = (Guess){partial_product(product, 0, m - m % 16, NULL), SHORT};
        expectation.guesses[1] = (Guess){partial_product(product, 0, m - m % 32, NULL), SHORT};
        expectation.guesses[2] = (Guess){partial_product(product, m - 1, m, NULL),
                                         "only the last term is kept; add the terms up."};
    }
    expect(expectation);
}
