#include "shared/counting.h"

TASK(histogram_global, Counting, COUNTING, .rules = require_shared_work);

Test(global, plain_whole_blocks) {
    TRY(histogram_global, {.n = 1024}, {.n = 32768}, {.n = SHARED_LENGTH});
}

Test(global, odd_lengths) {
    TRY(histogram_global, {.n = 0}, {.n = 1}, {.n = 37}, {.n = 20011}, {.n = 2200013},
        {.n = 50000017, .gpu_only = true});
}

Test(global, equal_bytes, .description = "up to more than 16 bits can count") {
    TRY(histogram_global, {.n = 300, ALL_EQUAL}, {.n = 70001, ALL_EQUAL});
}
