/* What the graders of the two softmaxes, and the benchmark, share. */
#ifndef SOFTMAX_H
#define SOFTMAX_H

#include "attention.h"
#include "suite.h"

#include <float.h>
#include <math.h>

SIGNATURE(Softening, void, IN(float, in, rows, cols), OUT(float, out, rows, cols), VALUE(int, rows),
          VALUE(int, cols));

enum { ORDINARY, HIGH, LOW, MIXED, RISING };

#define NEAR_PLUS_1E4 .variant = HIGH, .note = "on numbers near 10000"
#define NEAR_MINUS_1E4 .variant = LOW, .note = "on numbers near -10000"
#define NEAR_BOTH .variant = MIXED, .note = "on numbers near 10000 and -10000"
#define EVER_HIGHER .variant = RISING, .note = "on numbers that rise along each row"

/* In a mixed case the middle of each even row is high, and all else is low. */
static inline void fill_rows(Softening *s) {
    for (int i = 0; i < s->rows * s->cols && s->variant != ORDINARY; i++) {
        int row = i / s->cols, col = i % s->cols;
        bool is_high =
            s->variant == HIGH || (s->variant == MIXED && row % 2 == 0 && col / 3 == s->cols / 6);
        s->in[i] += s->variant == RISING ? 0.25F * (float)col : is_high ? 1e4F : -1e4F;
    }
}

/* An exponent may be rounded a few times at its full size, as in exp2f(x * c - peak * c). */
static inline void soften(Softening *s) {
    double *tolerances = tolerances_of(s->out);
    for (int first = 0; first < s->rows * s->cols; first += s->cols) {
        double peak = -INFINITY, total = 0;
        for (int i = first; i < first + s->cols; i++)
            peak = s->in[i] > peak ? s->in[i] : peak;
        for (int i = first; i < first + s->cols; i++)
            total += s->out[i] = (float)exp(s->in[i] - peak);
        double summing = float_error((size_t)s->cols + 32);
        for (int i = first; i < first + s->cols; i++) {
            s->out[i] = (float)(s->out[i] / total);
            double exponent = 2 * FLT_EPSILON * (fabsf(s->in[i]) + fabs(peak));
            tolerances[i] = (summing + exponent) * s->out[i] + 4 * FLT_MIN;
        }
    }
}

static inline void soften_shifted(Softening *s, bool starts_from_zero) {
    for (int first = 0; first < s->rows * s->cols; first += s->cols) {
        float peak = 0, total = 0;
        for (int i = first; i < first + s->cols && starts_from_zero; i++)
            peak = fmaxf(peak, s->in[i]);
        for (int i = first; i < first + s->cols; i++)
            total += expf(s->in[i] - peak);
        for (int i = first; i < first + s->cols; i++)
            s->out[i] = expf(s->in[i] - peak) / total;
    }
}

static inline void soften_wrongly(Softening *s) {
    soften_shifted(s, true);
    could_be("every exponential is 0; subtract the row's maximum, and do not start that from 0.");
    soften_shifted(s, false);
    could_be("the exponentials overflow; subtract the row's maximum first.");
    for (int i = 0; i < s->rows * s->cols; i++)
        s->out[i] = NAN;
    could_be("infinity was taken from infinity, as when two threads with no element join maxima "
             "of -INFINITY.");
}

#define SOFTENING                                                                                  \
    .fill = fill_rows, .reference = soften, .mistakes = soften_wrongly, .does_arithmetic = true

enum { SHARED_ROWS = 256, LONG_ROW = 1024 };

/* A lone row shows how many lanes work on it. Even four floats a lane need two to pass. */
static inline void require_shared_rows(const Softening *s) {
    SimCounts counts = call_counts();
    if (s->rows >= SHARED_ROWS && s->cols >= 64)
        require_parallel_work();
    if (s->rows != 1 || s->cols < LONG_ROW)
        return;
    if (counts.global_load_bytes < 32 * counts.global_load_requests)
        missed_rule(AT_MOST_TRAFFIC,
                    "one thread walks a whole row while the others are idle. Deal the row out to "
                    "the threads of a warp or a block, and join their parts");
    require_loads_at_most(16, (size_t)s->cols, "number",
                          "Every thread walks the whole row: let each take a part, and join them");
}

#define ROWS(height, width) .rows = (height), .cols = (width)

/* The tests that both take. */
#define SOFTMAX_TESTS(suite, function)                                                             \
    Test(suite, plain_whole_blocks) {                                                              \
        TRY(function, {ROWS(8, 256)}, {ROWS(8, 1024)});                                            \
    }                                                                                              \
    Test(suite, short_and_ragged_rows) {                                                           \
        TRY(function, {ROWS(0, 5)}, {ROWS(5, 0)}, {ROWS(1, 1)}, {ROWS(3, 5)}, {ROWS(37, 33)},      \
            {ROWS(3, 1031)}, {ROWS(70001, 7), .gpu_only = true});                                  \
    }                                                                                              \
    Test(suite, extreme_values) {                                                                  \
        TRY(function, {ROWS(2, 67), NEAR_PLUS_1E4}, {ROWS(2, 67), NEAR_MINUS_1E4},                 \
            {ROWS(3, 1031), NEAR_BOTH}, {ROWS(2, 2053), EVER_HIGHER});                             \
    }                                                                                              \
    Test(suite, rule_threads_share_a_row) {                                                        \
        TRY(function, {ROWS(1, LONG_ROW)}, {ROWS(SHARED_ROWS, 64)});                               \
    }                                                                                              \
    _Static_assert(1, "")

#endif
