#include "bench.h"
#include "legacy.h"

#pragma weak legacy_square

static size_t n;
static float *in, *out, *expected;

static Work prepare(size_t size) {
    n = size;
    expected = random_floats(PERIOD, -1, 1);
    in = new_input(expected, PERIOD, n, sizeof *in);
    out = new_output(n, sizeof *out);
    for (size_t i = 0; i < PERIOD; i++)
        expected[i] *= expected[i];
    return (Work){(double)n, 2.0 * (double)n * sizeof(float)};
}

static double error(void) {
    return largest_difference(out, expected, PERIOD, n);
}

static void call(Function square) {
    ((__typeof__(&legacy_square))square)(in, out, n);
}

static const Contest contests[] = {
    {"lab06-legacy", "lab06-square", "Squaring n floats", "n", .sizes = {1 << 16, 1 << 24},
     .simulator_size = 1 << 12, .largest = 1 << 30, .measure = SHOW_BYTES, .prepare = prepare,
     .error = error, .steps = {{STEP(legacy_square, "square.cu", call)}}},
};

CONTESTS(contests)
