#include "shared/counting.h"

TASK(histogram_private, Counting, COUNTING, .rules = require_few_atomics);

Test(private, plain_whole_blocks) {
    TRY(histogram_private, {.n = 1024}, {.n = 32768});
}

Test(private, odd_lengths) {
    TRY(histogram_private, {.n = 0}, {.n = 1}, {.n = 37}, {.n = 20011},
        {.n = 50000017, .gpu_only = true});
}

Test(private, equal_bytes, .description = "up to more than 16 bits can count") {
    TRY(histogram_private, {.n = 300, ALL_EQUAL}, {.n = 70001, ALL_EQUAL});
}

Test(private, rule_few_global_atomics) {
    TRY(histogram_private, {.n = COUNTED_LENGTH});
}
