#include "shared/puzzles.h"

#include <math.h>

SIGNATURE(HostList, void, HOST_IN(float, in, n), HOST_OUT(float, out, n), VALUE(int, n));

static void fill(HostList *x) {
    fill_simply(x->in, x->n);
}

static void reference(HostList *x) {
    for (int i = 0; i < x->n; i++)
        x->out[i] = fabsf(x->in[i]);
}

TASK(puzzle_host, HostList, .fill = fill, .reference = reference);

Test(host, plain_sizes) {
    TRY(puzzle_host, {.n = 8, .drawn = true}, {.n = 256});
}

Test(host, more_than_a_block) {
    TRY(puzzle_host, {.n = 1031}, {.n = 300007});
}
