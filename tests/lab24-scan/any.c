#include "shared/scanning.h"

enum { COUNTED_LENGTH = 1 << 16, MOST_MOVED = 20 };

/* A result that holds for a great many tiles, and then fails at a round number, lacks a level. */
static void check(const Scanning *x) {
    size_t right = 0;
    for (unsigned sum = 0; right < x->n && x->out[right] == sum;)
        sum += x->in[right++];
    if (right < x->n && right >= 1 << 14 && (right & (right - 1)) == 0)
        wrong_result("only the first %zu values in out are right. Are there more totals here than "
                     "one block can scan?",
                     right);
}

static void rules(const Scanning *x) {
    if (x->n >= SHARED_LENGTH)
        require_parallel_work();
    SimCounts counts = call_counts();
    double moved =
        (double)(counts.global_load_bytes + counts.global_store_bytes) / sizeof(unsigned);
    if (x->n == COUNTED_LENGTH && moved > MOST_MOVED * (double)x->n)
        missed_rule(AT_MOST_TRAFFIC,
                    "it loads and stores %.0f values of global memory for each element, and %d is "
                    "the most allowed. Scan tiles in shared memory, and then only their totals",
                    moved / (double)x->n, MOST_MOVED);
}

TASK(scan_any, Scanning, SCANNING, .check = check, .rules = rules);

Test(any, plain_whole_tiles) {
    TRY(scan_any, {.n = 8}, {.n = 4096}, {.n = COUNTED_LENGTH});
}

Test(any, odd_lengths, .description = "up to more than 1024 tiles of 1024") {
    TRY(scan_any, {.n = 0}, {.n = 1}, {.n = 5}, {.n = 1025}, {.n = 4099}, {.n = 1024 * 1024 + 7},
        {.n = 20000003, .gpu_only = true});
}

Test(any, in_place) {
    TRY(scan_any, {.n = 7, .in_place = true}, {.n = 5003, .in_place = true});
}
