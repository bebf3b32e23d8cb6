/* The reference for attention, in float and from halves. */
#ifndef ATTENDING_H
#define ATTENDING_H

#include "attention.h"
#include "suite.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    const float *q, *k, *v;
    int n, d;
    double scale;
    double weight_error; /* relative, beyond that of float arithmetic */
} Head;

/* One row of the result, and how far each number may be off. `scores` has room for n. */
static inline void attend_row(Head head, int row, double *scores, float *out, double *tolerances) {
    double peak = -INFINITY, total = 0, largest = 0, sums[MAX_DEPTH] = {0}, sizes[MAX_DEPTH] = {0};
    for (int j = 0; j < head.n; j++) {
        double dot = 0, size = 0;
        for (int x = 0; x < head.d; x++) {
            double term = (double)head.q[row * head.d + x] * head.k[j * head.d + x];
            dot += term;
            size += fabs(term);
        }
        scores[j] = dot * head.scale;
        peak = scores[j] > peak ? scores[j] : peak;
        largest = size > largest ? size : largest;
    }
    for (int j = 0; j < head.n; j++) {
        double weight = exp(scores[j] - peak);
        total += weight;
        for (int x = 0; x < head.d; x++) {
            sums[x] += weight * head.v[j * head.d + x];
            sizes[x] += weight * fabsf(head.v[j * head.d + x]);
        }
    }
    /* An error in a score is a relative one in its weight, above the line and below it. */
    double error = 2 * (float_error((size_t)head.d + 8) * largest * head.scale +
                        float_error(2 * (size_t)head.n + 32) + head.weight_error);
    for (int x = 0; x < head.d; x++) {
        out[x] = (float)(sums[x] / total);
        tolerances[x] = error * sizes[x] / total;
    }
}

enum { LEAST_TILE = 8, GREATEST_TILE = 256 };

#define PADDING_ATTENDED                                                                           \
    "the keys past the last get a weight; in a partial tile they must score -INFINITY, not 0."

/* A tile of 1 is right. With more, the zeros that fill up the last are keys and values too. */
static inline void attend(Head head, int tile, float *out, double *tolerances) {
    int n = head.n;
    size_t bytes = sizeof(float) * n * head.d;
    head.n = (n + tile - 1) / tile * tile;
    head.k = memcpy(scratch_array((size_t)head.n * head.d + 1, sizeof(float)), head.k, bytes);
    head.v = memcpy(scratch_array((size_t)head.n * head.d + 1, sizeof(float)), head.v, bytes);
    double *scores = scratch_array((size_t)head.n + 1, sizeof *scores);
    for (int row = 0; row < n; row++)
        attend_row(head, row, scores, out + row * head.d, tolerances + row * head.d);
}

enum { ORDINARY_SCORES, HIGH_SCORES, LOW_SCORES, RISING_SCORES };

#define SCORES_NEAR(sign) .variant = sign##_SCORES, .note = "with scores far from 0"
#define SCORES_RISE .variant = RISING_SCORES, .note = "with scores that rise from key to key"

/* Sets the first column of the queries and the keys so that it adds a chosen amount to each score.
 */
static inline void shift_scores(int variant, float *q, float *k, int n, int d, float far) {
    for (int j = 0; j < n && d > 0 && variant != ORDINARY_SCORES; j++) {
        q[j * d] = sqrtf((float)d);
        k[j * d] = variant == RISING_SCORES ? (float)j : variant == HIGH_SCORES ? far : -far;
    }
}

/* For finite numbers only. */
typedef union {
    float value;
    uint32_t bits;
} FloatBits;

enum { BIAS_DIFFERENCE = (127 - 15) << 10, HALF_SIGN = 0x8000, HALF_DIGITS = 11 };

static inline Half truncated_to_half(float value) {
    uint32_t bits = (FloatBits){value}.bits, size = bits << 1 >> 14;
    return (Half)((bits >> 16 & HALF_SIGN) |
                  (fabsf(value) < 0x1p-14F ? 0 : size - BIAS_DIFFERENCE));
}

static inline float half_as_float(Half half) {
    uint32_t size = half & ~HALF_SIGN;
    float value = size >> 10 ? (FloatBits){.bits = (size + BIAS_DIFFERENCE) << 13}.value
                             : (float)size * 0x1p-24F;
    return half & HALF_SIGN ? -value : value;
}

static inline float *halves_as_floats(const Half *halves, size_t count) {
    float *values = scratch_array(count + 1, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = half_as_float(halves[i]);
    return values;
}

#endif
