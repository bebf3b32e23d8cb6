#include "shared/dot.h"

SIGNATURE(Generated, void, VALUE(size_t, n), OUT(double, result), GRID);

enum {
    ROUNDINGS_IN_A_TERM = 32,
    FEWEST_FLOPS_IN_A_TERM = 800, /* 400 Newton steps, at no less than two flops each */
};

static void add_terms(Generated *x) {
    *x->result = x->n ? (double)x->n * (double)(x->n - 1) / 2 : 0;
    *tolerances_of(x->result) = double_error(x->n + ROUNDINGS_IN_A_TERM) * *x->result;
}

static void add_one_too_many(Generated *x) {
    x->n++;
    add_terms(x);
    could_be("the terms run to i = n; the last is n - 1.");
}

static void rules(const Generated *x) {
    if (x->n > 1 && call_counts().flops < (x->n - 1) * FEWEST_FLOPS_IN_A_TERM)
        avoided_exercise(AT_NO_LINE,
                         "the terms are not computed as series_v(i) * series_w(i): the kernel "
                         "does far too little arithmetic");
    require_stages(x->n, x->blocks, x->threads, BY_ATOMIC | BY_LOCK);
}

TASK(dot_generated, Generated, .reference = add_terms, .mistakes = add_one_too_many, .rules = rules,
     .does_arithmetic = true);

/* A term costs a warp some 20,000 instructions, so these are small. */
Test(generated, plain_whole_rounds) {
    TRY(dot_generated, {SIZES(64, 2, 32)}, {SIZES(512, 2, 64)});
}

Test(generated, few_terms) {
    TRY(dot_generated, {SIZES(0, 2, 32)}, {SIZES(1, 1, 1)}, {SIZES(11, 3, 3)});
}

Test(generated, odd_blocks) {
    TRY(dot_generated, {SIZES(37, 3, 3)}, {SIZES(101, 2, 33)}, {SIZES(70, 2, 1000)},
        {SIZES(1000003, 256, 100), .gpu_only = true});
}
