/* In place of reverse.c: it has no reference. */
#include "reversing.h"

static void check(const Reversing *x) {
    for (size_t i = 0; i < x->n; i++)
        cr_assert_eq(x->out[i], x->in[x->n - 1 - i]);
}

TASK(reverse, Reversing, .check = check);

Test(reverse, plain) {
    TRY(reverse, {.n = 0}, {.n = 256});
}
