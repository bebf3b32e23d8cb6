#include "shared/attending.h"

SIGNATURE(Attending, void, IN(float, q, n, d), IN(float, k, n, d), IN(float, v, n, d),
          OUT(float, out, n, d), VALUE(int, n), VALUE(int, d));

enum { MANY_TOKENS = 256, SPARE_MATRICES = 32 };

static void fill(Attending *a) {
    shift_scores(a->variant, a->q, a->k, a->n, a->d, 1e4F);
}

static void attend_with(Attending *a, const float *q, const float *k, double scale, int tile) {
    attend((Head){q, k, a->v, a->n, a->d, scale, 0}, tile, a->out, tolerances_of(a->out));
}

static void reference(Attending *a) {
    attend_with(a, a->q, a->k, 1 / sqrt(a->d), 1);
}

static void mistakes(Attending *a) {
    attend_with(a, a->q, a->k, 1, 1);
    could_be("the scores are not divided by the square root of d.");
    attend_with(a, a->q, a->k, 1.0 / a->d, 1);
    could_be("the scores are divided by d, and not by its square root.");
    attend_with(a, a->k, a->q, 1 / sqrt(a->d), 1);
    could_be("queries and keys are swapped: row i of out belongs to row i of q.");
    for (int tile = LEAST_TILE; tile <= GREATEST_TILE; tile *= 2) {
        attend_with(a, a->q, a->k, 1 / sqrt(a->d), tile);
        could_be(PADDING_ATTENDED);
    }
}

static void rules(const Attending *a) {
    if (a->n < MANY_TOKENS)
        return;
    SimCounts counts = call_counts();
    if (10 * counts.thread_instructions < 11 * counts.instructions)
        missed_rule(AT_LAUNCH, "one thread of a warp does all the work while the others are idle");
    size_t floats = extra_device_bytes() / sizeof(float),
           most = SPARE_MATRICES * (size_t)a->n * a->d;
    if (floats > most)
        missed_rule(AT_LAUNCH,
                    "it holds %zu floats of device memory besides the four matrices, and %d·n·d is "
                    "%zu. The n × n scores must not be stored: use each tile of them, and drop it",
                    floats, SPARE_MATRICES, most);
}

TASK(attention, Attending, .fill = fill, .reference = reference, .mistakes = mistakes,
     .rules = rules);

#define TOKENS(count, depth) .n = (count), .d = (depth)

Test(attention, plain_whole_tiles) {
    TRY(attention, {TOKENS(32, 32)}, {TOKENS(64, 16)});
}

Test(attention, partial_tiles) {
    TRY(attention, {TOKENS(0, 4)}, {TOKENS(4, 0)}, {TOKENS(1, 1)}, {TOKENS(3, 5)}, {TOKENS(67, 7)},
        {TOKENS(1031, 61), .gpu_only = true});
}

Test(attention, deep_tokens) {
    TRY(attention, {TOKENS(5, MAX_DEPTH)}, {TOKENS(35, 97)});
}

Test(attention, extreme_scores) {
    TRY(attention, {TOKENS(9, 4), SCORES_NEAR(HIGH)}, {TOKENS(9, 4), SCORES_NEAR(LOW)},
        {TOKENS(131, 2), SCORES_RISE});
}

Test(attention, rule_scores_are_not_stored) {
    TRY(attention, {TOKENS(MANY_TOKENS, 4)});
}
