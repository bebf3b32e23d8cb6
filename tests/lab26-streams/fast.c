#include "shared/saxpy.h"

SIGNATURE(Adding, void, VECTORS);

static void reference(Adding *p) {
    add_multiple(p->a, p->x, p->y, p->n);
}

TASK(saxpy_fast, Adding, .reference = reference, .does_arithmetic = true);

Test(fast, plain_whole_blocks) {
    TRY(saxpy_fast, {.a = 3, .n = 1024}, {.a = -2, .n = SHARED_LENGTH});
}

Test(fast, short_vectors) {
    TRY(saxpy_fast, {.a = 2, .n = 0}, {.a = -2.5F, .n = 1}, {.a = 0.7F, .n = 1031});
}

Test(fast, several_chunks) {
    TRY(saxpy_fast, {.a = 1.5F, .n = 1100009}, {.a = 3, .n = 20000003, .gpu_only = true});
}

Test(fast, rule_speed) {
    TRY(saxpy_fast, {.a = 3, .n = 1 << 23, .timed = true});
}
