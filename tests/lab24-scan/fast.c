#include "shared/scanning.h"

enum { COUNTED_LENGTH = 1 << 18 };

static void rules(const Scanning *x) {
    if (x->n < COUNTED_LENGTH)
        return;
    require_parallel_work();
    SimCounts counts = call_counts();
    double bytes = (double)x->n * sizeof(unsigned);
    double loads = (double)counts.global_load_bytes / bytes,
           stores = (double)counts.global_store_bytes / bytes;
    if (loads >= 1.9 || stores >= 1.9)
        missed_rule(AT_MOST_TRAFFIC,
                    "it takes more than one pass: for each element it loads %.2f values of global "
                    "memory, and stores %.2f",
                    loads, stores);
}

TASK(scan_fast, Scanning, SCANNING, .rules = rules);

Test(fast, plain_whole_tiles) {
    TRY(scan_fast, {.n = 8}, {.n = 16384}, {.n = COUNTED_LENGTH});
}

Test(fast, odd_lengths) {
    TRY(scan_fast, {.n = 0}, {.n = 1}, {.n = 7}, {.n = 20011}, {.n = 30000001, .gpu_only = true});
}

Test(fast, in_place_and_misaligned) {
    TRY(scan_fast, {.n = 6, .shifts = {1, 0}}, {.n = 9001, .shifts = {0, 2}},
        {.n = 17001, .in_place = true});
}

Test(fast, rule_speed) {
    TRY(scan_fast, {.n = 1 << 23, .timed = true});
}
