/* In place of reverse.c: a right answer fails one assertion in each of four tests. */
#include "reversing.h"

static void check(const Reversing *x) {
    cr_assert_eq(x->out[0], x->in[x->n - 1]);
    cr_expect_neq(x->n, 2, "check expects no length of %zu", x->n);
    cr_assert_neq(x->n, 3, "check asserts no length of %zu", x->n);
}

TASK(reverse, Reversing, .reference = mirror, .check = check);

Test(reverse, plain_with_true_assertions) {
    TRY(reverse, {.n = 256});
    cr_assert(true);
}

Test(reverse, expect_in_check) {
    TRY(reverse, {.n = 2});
}

Test(reverse, assert_in_check) {
    TRY(reverse, {.n = 3});
}

Test(reverse, expect_in_body) {
    TRY(reverse, {.n = 4});
    cr_expect(false, "the body expects more");
}

Test(reverse, assert_in_body) {
    cr_assert(false, "the body asserts more");
}

Test(reverse, true_assertions) {
    cr_expect(true);
    TRY(reverse, {.n = 5});
}
