/* What this lab's graders and its benchmark share. */
#ifndef SAXPY_H
#define SAXPY_H

#include "streams.h"
#include "suite.h"

#include <math.h>

#define VECTORS VALUE(float, a), PINNED_IN(float, x, n), PINNED_INOUT(float, y, n), VALUE(size_t, n)

static inline void add_multiple(float a, const float *x, float *y, size_t n) {
    double *tolerances = tolerances_of(y);
    for (size_t i = 0; i < n; i++) {
        double product = (double)a * x[i];
        tolerances[i] = float_error(3) * (fabs(product) + fabsf(y[i]));
        y[i] = (float)(product + y[i]);
    }
}

/* A step averages, so it never enlarges the errors of the steps before. */
static inline void smooth(float *series, int n, int steps) {
    double *tolerances = tolerances_of(series), *now = scratch_array((size_t)n + 1, sizeof *now);
    double largest = 0;
    for (int i = 0; i < n; i++)
        largest = fmax(largest, fabs(now[i] = series[i]));
    for (int step = 0; step < steps; step++) {
        double left = now[0];
        for (int i = 1; i < n - 1; i++) {
            double own = now[i];
            now[i] = (left + 2 * own + now[i + 1]) / 4;
            left = own;
        }
    }
    for (int i = 1; i < n - 1; i++) {
        series[i] = (float)now[i];
        tolerances[i] = float_error(4 * (size_t)steps) * largest;
    }
}

SIGNATURE(Smoothing, void, INOUT(float, series, n), VALUE(int, n), VALUE(int, steps));

static inline void smooth_case(Smoothing *s) {
    smooth(s->series, s->n, s->steps);
}

/* The contract's: from this length on, many threads in many blocks share the work. */
enum { SHARED_LENGTH = 65536 };

#endif
