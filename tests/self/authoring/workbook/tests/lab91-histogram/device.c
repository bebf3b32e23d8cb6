#include "shared/declarations.h"

static void fill(Counting *x) {
    for (size_t i = 0; i < x->n && x->variant; i++)
        x->bytes[i] = 255;
}

static void rules(const Counting *x) {
    if (x->n >= 65536)
        require_parallel_work();
}

TASK(count_bytes, Counting, .fill = fill, .reference = count, .rules = rules);

Test(device, plain_whole_blocks) {
    TRY(count_bytes, {.n = 256}, {.n = 8192});
}

Test(device, partial_last_block) {
    TRY(count_bytes, {.n = 0}, {.n = 1}, {.n = 1001});
}

Test(device, one_value) {
    TRY(count_bytes, {.n = 70001, .variant = true, .note = "with every byte 255"});
}
