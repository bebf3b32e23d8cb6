#include "shared/scanning.h"

SIGNATURE(BlockScan, void, IN(unsigned, in, n), OUT(unsigned, out, n), VALUE(int, n));

enum { MOST = 1024 };

static Scanning *as_scanning(const BlockScan *x) {
    Scanning *same = scratch_array(1, sizeof *same);
    *same = (Scanning){.in = x->in, .out = x->out, .n = (size_t)x->n};
    return same;
}

static void fill(BlockScan *x) {
    fill_input(as_scanning(x));
}

static void reference(BlockScan *x) {
    scan(as_scanning(x));
}

static void mistakes(BlockScan *x) {
    scan_wrongly(as_scanning(x));
}

/* In a tree a thread loads some 20 values, and with a run of its own some 100. */
static void rules(const BlockScan *x) {
    const SimLaunch *launch;
    for (size_t i = 0; (launch = call_launch(i)); i++) {
        size_t walk = launch->longest_walk / sizeof(unsigned);
        if (launch->grid[0] * launch->grid[1] * launch->grid[2] > 1)
            missed_rule(AT_LAUNCH, "%s runs in several blocks, and this task is for one",
                        launch->kernel);
        if (x->n == MOST && walk >= MOST - MOST / 8)
            missed_rule(AT_LAUNCH,
                        "a thread walks the whole array: it loads %zu values, one after another. "
                        "In rounds that double a distance, each thread loads a few dozen at most",
                        walk);
    }
}

TASK(scan_block, BlockScan, .fill = fill, .reference = reference, .mistakes = mistakes,
     .rules = rules);

Test(block, plain_powers_of_two) {
    TRY(scan_block, {.n = 8}, {.n = 64}, {.n = MOST});
}

Test(block, less_than_a_warp) {
    TRY(scan_block, {.n = 0}, {.n = 1}, {.n = 2}, {.n = 5}, {.n = 31});
}

Test(block, partial_warps) {
    TRY(scan_block, {.n = 33}, {.n = 100}, {.n = 513}, {.n = 1021});
}
