#include "reversing.h"

TASK(reverse, Reversing, .reference = mirror);

Test(reverse, plain_whole_blocks) {
    TRY(reverse, {.n = 256}, {.n = 1024});
}

Test(reverse, nothing) {
    TRY(reverse, {.n = 0});
}

Test(reverse, partial_last_block, .description = "a length that 256 does not divide") {
    TRY(reverse, {.n = 1}, {.n = 1001});
}
