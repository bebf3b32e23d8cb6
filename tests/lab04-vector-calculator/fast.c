#include "shared/apply.h"
#include "vector_calculator.h"

CONTRACT(vector_apply_fast);

enum { COUNTED_SIZE = 16384 };

/* operation, n, variant, misalignments */
static const Case cases[] = {
    EACH_OPERATION(PLAIN, 1024),
    {PLAIN | LARGE, {VECTOR_SUB, COUNTED_SIZE}},
    {AWKWARD, {VECTOR_ADD, 0}},
    {AWKWARD, {VECTOR_SUB, 1}},
    {AWKWARD, {VECTOR_SUB, 2, ORDINARY, 111}},
    {AWKWARD, {VECTOR_MUL, 3}},
    EACH_OPERATION(AWKWARD, 7),
    EACH_OPERATION(AWKWARD, SPECIAL_PAIRS, SPECIAL_VALUES),
    {AWKWARD, {VECTOR_SUB, 64, ORDINARY, 100}},
    {AWKWARD, {VECTOR_DIV, 65, ORDINARY, 20}},
    {AWKWARD, {VECTOR_SUB, 66, ORDINARY, 3}},
    {AWKWARD, {VECTOR_DIV, 67, ORDINARY, 123}},
    {AWKWARD, {VECTOR_SUB, 70, ORDINARY, 222}},
    {AWKWARD, {VECTOR_SUB, 71, IN_PLACE, 333}},
    EACH_OPERATION(AWKWARD, 262, IN_PLACE),
    {AWKWARD | PROBE, {VECTOR_DIV, 1027}},
    {AWKWARD | LARGE, {VECTOR_ADD, 9001, ORDINARY, 111}},
    {AWKWARD | LARGE, {VECTOR_MUL, COUNTED_SIZE + 3}},
    {AWKWARD | LARGE, {VECTOR_DIV, 70001, IN_PLACE}},
    {AWKWARD | LARGE | GPU_ONLY, {VECTOR_SUB, 20000003}},
    {AWKWARD | LARGE | GPU_ONLY, {VECTOR_SUB, 5003, BEYOND_INT}},
};

static void try_fast(const int *sizes) {
    try_apply(vector_apply_fast, "vector_apply_fast", sizes);
    if (rules_apply() && sizes[1] >= COUNTED_SIZE)
        require_wide_accesses(4 * sizeof(float));
}

const Task TASK = {CASES(cases), .try_case = try_fast};
