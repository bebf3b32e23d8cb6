#include "shared/counting.h"

static void rules(const Counting *x) {
    require_few_atomics(x);
    uint64_t requests_of_8_bytes = x->n / 8 / 32;
    if (x->n >= COUNTED_LENGTH && call_counts().global_load_requests >= requests_of_8_bytes)
        missed_rule(
            AT_MOST_TRAFFIC,
            "its threads load %.2g bytes at a time; nearly all loads should be 16 bytes wide",
            (double)x->n / 32 / (double)call_counts().global_load_requests);
}

TASK(histogram_fast, Counting, COUNTING, .rules = rules);

Test(fast, plain_whole_blocks) {
    TRY(histogram_fast, {.n = 1024}, {.n = 32768});
}

Test(fast, odd_lengths) {
    TRY(histogram_fast, {.n = 0}, {.n = 1}, {.n = 37}, {.n = 20011},
        {.n = 50000017, .gpu_only = true});
}

Test(fast, equal_bytes, .description = "up to more than 16 bits can count") {
    TRY(histogram_fast, {.n = 300, ALL_EQUAL}, {.n = 70001, ALL_EQUAL});
}

Test(fast, misaligned_pointers) {
    TRY(histogram_fast, {.n = 3, .shifts = {1}}, {.n = 16, .shifts = {4}},
        {.n = 5003, .shifts = {15}});
}

Test(fast, rule_wide_loads_and_few_atomics) {
    TRY(histogram_fast, {.n = COUNTED_LENGTH});
}

Test(fast, rule_speed) {
    TRY(histogram_fast, {.n = 1 << 25, .timed = true});
}
