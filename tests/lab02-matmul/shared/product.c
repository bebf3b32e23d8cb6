#include "product.h"

#include <math.h>
#include <string.h>

/* Over k from `first` up to `end`. The tolerances are left holding the sums of the terms' sizes. */
static void add_terms(Product *x, size_t first, size_t end) {
    size_t m = (size_t)x->m, p = (size_t)x->p;
    double *sums = scratch_array(p, sizeof *sums), *sizes = tolerances_of(x->c);
    for (size_t row = 0; row < (size_t)x->n; row++) {
        memset(sums, 0, p * sizeof *sums);
        for (size_t k = first; k < end; k++)
            for (size_t column = 0; column < p; column++) {
                double term = (double)x->a[row * m + k] * x->b[k * p + column];
                sums[column] += term;
                sizes[row * p + column] += fabs(term);
            }
        for (size_t column = 0; column < p; column++)
            x->c[row * p + column] = (float)sums[column];
    }
}

/* The reference, being kept in a float, has one rounding of its own. */
void multiply_within(Product *x, size_t roundings) {
    add_terms(x, 0, (size_t)x->m);
    double *tolerances = tolerances_of(x->c), error = float_error(roundings + 1);
    for (size_t i = 0; i < (size_t)x->n * (size_t)x->p; i++)
        tolerances[i] *= error;
}

void multiply(Product *x) {
    multiply_within(x, (size_t)x->m + 1);
}

void multiply_wrongly(Product *x) {
    size_t m = (size_t)x->m;
    for (size_t tile = 16; tile <= 32; tile *= 2) {
        add_terms(x, 0, m - m % tile);
        could_be("the last, partial tile along k is left out; round the tile count up.");
    }
    add_terms(x, m - 1, m);
    could_be("only the last term is kept; add the terms up.");
}

static int shift_of(int index) {
    return index % 5 * 20 - 40;
}

void fill_far_apart(Product *x) {
    bool by_term = x->variant == TERMS_FAR_APART;
    for (int i = 0; x->variant && i < x->n * x->m; i++)
        x->a[i] = ldexpf(x->a[i], shift_of(by_term ? i % x->m : i / x->m));
    for (int i = 0; x->variant && i < x->m * x->p; i++)
        x->b[i] = ldexpf(x->b[i], by_term ? -shift_of(i / x->p) : shift_of(i % x->p));
}

double naive_bytes_to_beat(const Product *x) {
    if (x->n > 512 && x->p > 256)
        require_parallel_work();
    return (x->n | x->m | x->p) % 128 == 0 ? 2.0 * x->n * x->m * x->p * sizeof(float) : 0;
}
