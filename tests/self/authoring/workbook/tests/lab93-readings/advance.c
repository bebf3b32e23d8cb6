#include "shared/declarations.h"

TASK(advance, Advancing, .fill = fill, .reference = advance_all);

Test(advance, plain_whole_blocks) {
    TRY(advance, {.n = 128}, {.n = 512});
}

Test(advance, partial_last_block) {
    TRY(advance, {.n = 0}, {.n = 1}, {.n = 301});
}
