#include "shared/vectors.h"

enum { COUNTED_LENGTH = 16384 };

static void rules(const Applying *x) {
    if (x->n >= SHARED_LENGTH)
        require_parallel_work();
    if (x->n >= COUNTED_LENGTH)
        require_wide_accesses(4 * sizeof(float));
}

TASK(vector_apply_fast, Applying, APPLYING, .rules = rules);

Test(fast, plain_whole_blocks) {
    TRY(vector_apply_fast, EACH_OPERATION(.n = 1024), {.op = VECTOR_SUB, .n = COUNTED_LENGTH});
}

Test(fast, remainders, .description = "lengths that 4 does not divide") {
    TRY(vector_apply_fast, {.op = VECTOR_ADD, .n = 0}, {.op = VECTOR_SUB, .n = 1},
        {.op = VECTOR_MUL, .n = 3}, EACH_OPERATION(.n = 7), {.op = VECTOR_DIV, .n = 1027},
        {.op = VECTOR_MUL, .n = COUNTED_LENGTH + 3},
        {.op = VECTOR_SUB, .n = 20000003, .gpu_only = true});
}

Test(fast, special_values) {
    TRY(vector_apply_fast, EACH_OPERATION(.n = SPECIAL_PAIRS, SPECIAL_VALUES));
}

Test(fast, misaligned_pointers) {
    TRY(vector_apply_fast, {.op = VECTOR_SUB, .n = 2, .shifts = {1, 1, 1}},
        {.op = VECTOR_SUB, .n = 64, .shifts = {1, 0, 0}},
        {.op = VECTOR_DIV, .n = 65, .shifts = {0, 2, 0}},
        {.op = VECTOR_SUB, .n = 66, .shifts = {0, 0, 3}},
        {.op = VECTOR_DIV, .n = 67, .shifts = {1, 2, 3}},
        {.op = VECTOR_SUB, .n = 70, .shifts = {2, 2, 2}},
        {.op = VECTOR_ADD, .n = 9001, .shifts = {1, 1, 1}});
}

Test(fast, in_place) {
    TRY(vector_apply_fast, {.op = VECTOR_SUB, .n = 71, .in_place = true, .shifts = {3, 3}},
        EACH_OPERATION(.n = 262, .in_place = true),
        {.op = VECTOR_DIV, .n = 70001, .in_place = true});
}

Test(fast, rule_any_length, .description = "more elements than 32 bits can count") {
    TRY(vector_apply_fast, {.op = VECTOR_SUB, .n = VAST},
        {.op = VECTOR_SUB, .n = VAST, .shifts = {1, 2, 3}});
}

Test(fast, rule_speed) {
    TRY(vector_apply_fast, {.op = VECTOR_ADD, .n = 1 << 23, .timed = true});
}
