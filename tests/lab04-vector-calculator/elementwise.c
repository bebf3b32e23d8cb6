#include "shared/vectors.h"

static void rules(const Applying *x) {
    if (x->n >= SHARED_LENGTH)
        require_parallel_work();
    if (x->n >= 8192)
        require_coalescing();
}

TASK(vector_apply, Applying, APPLYING, .rules = rules);

Test(elementwise, plain_whole_blocks) {
    TRY(vector_apply, EACH_OPERATION(.n = 1024), {.op = VECTOR_SUB, .n = 8192});
}

Test(elementwise, short_vectors) {
    TRY(vector_apply, {.op = VECTOR_ADD, .n = 0}, {.op = VECTOR_SUB, .n = 1},
        {.op = VECTOR_MUL, .n = 2}, EACH_OPERATION(.n = 7));
}

Test(elementwise, special_values) {
    TRY(vector_apply, EACH_OPERATION(.n = SPECIAL_PAIRS, SPECIAL_VALUES));
}

Test(elementwise, in_place) {
    TRY(vector_apply, EACH_OPERATION(.n = 262, .in_place = true),
        {.op = VECTOR_DIV, .n = 70001, .in_place = true});
}

Test(elementwise, partial_last_block) {
    TRY(vector_apply, EACH_OPERATION(.n = 1025),
        {.op = VECTOR_SUB, .n = 20000003, .gpu_only = true});
}

Test(elementwise, rule_any_length, .description = "more elements than 32 bits can count") {
    TRY(vector_apply, {.op = VECTOR_SUB, .n = VAST});
}
