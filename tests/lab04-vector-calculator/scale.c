#include "shared/operands.h"
#include "vector_calculator.h"

CONTRACT(vector_scale);

/* n, blocks, threads, variant */
static const Case cases[] = {
    {PLAIN, {64, 2, 32}},
    {PLAIN, {256, 2, 32}},
    {PLAIN | LARGE, {8192, 4, 128}},
    {AWKWARD, {0, 2, 32}},
    {AWKWARD, {1, 1, 1}},
    {AWKWARD, {5, 3, 64}},
    {AWKWARD, {SPECIAL_COUNT, 1, 4, SPECIAL_VALUES}},
    {AWKWARD, {23, 1, 1}},
    {AWKWARD, {50, 3, 7, IN_PLACE}},
    {AWKWARD | PROBE, {1001, 5, 33}},
    {AWKWARD | LARGE, {3001, 2, 1024, IN_PLACE}},
    {AWKWARD | LARGE, {100, 1100, 3}},
    {AWKWARD | LARGE | GPU_ONLY, {20000003, 100000, 96}},
    {AWKWARD | LARGE | GPU_ONLY, {5003, 4001, 256, BEYOND_INT}},
};

static void try_scale(const int *sizes) {
    size_t n = (size_t)sizes[0];
    int blocks = sizes[1], threads = sizes[2];
    float factor = (float)(3 * random_values(1)[0]);
    size_t length = n + lengthen_next_arrays(sizes[3] == BEYOND_INT ? 2 : 0, sizeof(float));
    Array *a = operand("a", n, sizes[3], 1);
    Array *out = output_for(a, sizes[3]);
    CALL(vector_scale(factor, a->pointer, out->pointer, length, blocks, threads),
         "vector_scale(factor=%g, a, %s, n=%zu, blocks=%d, threads=%d)%s", factor, out->name,
         length, blocks, threads, variant_note(sizes[3]));

    double *scaled = new_values(n);
    double *twice = new_values(n);
    for (size_t i = 0; i < n; i++) {
        scaled[i] = factor * (float)a->before[i];
        twice[i] = factor * (float)scaled[i];
    }
    expect((Expectation){
        out, scaled, .guesses = {{twice, "elements are scaled twice; the stride is too short."}}});
    if (!rules_apply())
        return;
    require_grid((unsigned)blocks, (unsigned)threads, 1);
    if (n >= 8192) {
        require_coalescing();
        require_all_blocks_store();
    }
}

const Task TASK = {CASES(cases), .try_case = try_scale};
