/* In place of reverse.c: the reference crashes in the second test. */
#include "reversing.h"

static void mirror_or_crash(Reversing *x) {
    if (x->n == 7)
        *(volatile float *)as_given(x->out) = 0; /* a device pointer */
    mirror(x);
}

TASK(reverse, Reversing, .reference = mirror_or_crash);

Test(reverse, plain_whole_blocks) {
    TRY(reverse, {.n = 256});
}

Test(reverse, short_array) {
    TRY(reverse, {.n = 7});
}
