#include "shared/counting.h"

static void rules(const Counting *x) {
    require_few_atomics(x);
    /* What it stores and loads again are partial counts, and those may be narrow. */
    SimCounts counts = call_counts();
    double loads = (double)counts.global_load_requests - (double)counts.global_store_requests;
    double width = (double)x->n / 32 / loads;
    if (x->n >= COUNTED_LENGTH && loads > 0 && width < 9)
        missed_rule(AT_MOST_TRAFFIC,
                    "its threads load %.2g bytes at a time; nearly all loads should be 16 bytes "
                    "wide, wherever `bytes` starts",
                    width);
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
    TRY(histogram_fast, {.n = COUNTED_LENGTH, .shifts = {3}});
}

Test(fast, rule_speed) {
    TRY(histogram_fast, {.n = 1 << 25, .timed = true});
}
