#include "shared/attending.h"

SIGNATURE(Attending, void, IN(Half, q, heads *n, d), IN(Half, k, heads *n, d),
          IN(Half, v, heads *n, d), OUT(float, out, heads *n, d), VALUE(int, heads), VALUE(int, n),
          VALUE(int, d));

/* Scores of 200 overflow an exponential too, and leave the tolerance tight. */
static void fill(Attending *a) {
    int count = a->heads * a->n * a->d;
    float *values = scratch_array(3 * (size_t)count + 1, sizeof *values);
    for (int i = 0; i < 3 * count; i++)
        values[i] = (float)random_real();
    shift_scores(a->variant, values, values + count, a->heads * a->n, a->d, 200);
    for (int i = 0; i < count; i++) {
        a->q[i] = truncated_to_half(values[i]);
        a->k[i] = truncated_to_half(values[count + i]);
        a->v[i] = truncated_to_half(values[2 * count + i]);
    }
}

static void attend_heads(Attending *a, int tile) {
    size_t each = (size_t)a->n * a->d;
    for (size_t first = 0; first < a->heads * each; first += each)
        attend((Head){halves_as_floats(a->q + first, each), halves_as_floats(a->k + first, each),
                      halves_as_floats(a->v + first, each), a->n, a->d, 1 / sqrt(a->d),
                      ldexp(2, -HALF_DIGITS)},
               tile, a->out + first, tolerances_of(a->out + first));
}

static void reference(Attending *a) {
    attend_heads(a, 1);
}

static void mistakes(Attending *a) {
    for (int tile = LEAST_TILE; tile <= GREATEST_TILE; tile *= 2) {
        attend_heads(a, tile);
        could_be(PADDING_ATTENDED);
    }
}

TASK(attention_fast, Attending, .fill = fill, .reference = reference, .mistakes = mistakes);

#define TOKENS(many, count, depth) .heads = (many), .n = (count), .d = (depth)

Test(fast, plain_whole_tiles) {
    TRY(attention_fast, {TOKENS(1, 128, 64)}, {TOKENS(2, 128, 128)});
}

Test(fast, partial_tiles) {
    TRY(attention_fast, {TOKENS(0, 4, 64)}, {TOKENS(2, 0, 64)}, {TOKENS(1, 1, 128)},
        {TOKENS(3, 19, 64)}, {TOKENS(2, 131, 64)}, {TOKENS(1, 149, 128)},
        {TOKENS(3, 521, 128), .gpu_only = true});
}

Test(fast, extreme_scores) {
    TRY(attention_fast, {TOKENS(1, 9, 64), SCORES_NEAR(HIGH)},
        {TOKENS(1, 9, 128), SCORES_NEAR(LOW)}, {TOKENS(1, 139, 64), SCORES_RISE});
}

Test(fast, rule_speed) {
    TRY(attention_fast, {TOKENS(32, 1024, 64), .timed = true});
}
