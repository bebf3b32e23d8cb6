#include "shared/apply.h"
#include "vector_calculator.h"

CONTRACT(vector_apply);

/* operation, n, variant */
static const Case cases[] = {
    EACH_OPERATION(PLAIN, 1024),
    {PLAIN | LARGE, {VECTOR_SUB, 8192}},
    {AWKWARD, {VECTOR_ADD, 0}},
    {AWKWARD, {VECTOR_SUB, 1}},
    {AWKWARD, {VECTOR_MUL, 2}},
    EACH_OPERATION(AWKWARD, 7),
    EACH_OPERATION(AWKWARD, SPECIAL_PAIRS, SPECIAL_VALUES),
    EACH_OPERATION(AWKWARD, 262, IN_PLACE),
    EACH_OPERATION(AWKWARD | PROBE, 1025),
    {AWKWARD | LARGE, {VECTOR_DIV, 70001, IN_PLACE}},
    {AWKWARD | LARGE | GPU_ONLY, {VECTOR_SUB, 20000003}},
    {AWKWARD | LARGE | GPU_ONLY, {VECTOR_SUB, 5003, BEYOND_INT}},
};

static void try_elementwise(const int *sizes) {
    try_apply(vector_apply, "vector_apply", sizes);
    if (rules_apply() && sizes[1] >= 8192)
        require_coalescing();
}

const Task TASK = {CASES(cases), .try_case = try_elementwise};
