#include "shared/saxpy.h"

SIGNATURE(Piping, void, VECTORS, VALUE(int, chunks));

static void reference(Piping *p) {
    add_multiple(p->a, p->x, p->y, p->n);
}

static void mistakes(Piping *p) {
    size_t chunk = p->n / (size_t)p->chunks;
    for (size_t i = 0; i < p->n && chunk > 0; i++)
        p->y[i] += p->a * p->x[i % chunk];
    could_be("every chunk uses the start of x; add the chunk's offset to each pointer.");
}

static void rules(const Piping *p) {
    if (p->n >= SHARED_LENGTH)
        require_parallel_work();
    if (p->chunks < 2 || p->n / (size_t)p->chunks < 1024)
        return;
    if (!may_overlap(SIM_SPAN_KERNEL, SIM_SPAN_UPLOAD) &&
        !may_overlap(SIM_SPAN_KERNEL, SIM_SPAN_DOWNLOAD))
        missed_rule(AT_LAUNCH,
                    "no copy can overlap a kernel: each comes before or after all of them. Give "
                    "neighbouring chunks different streams, for their copies and their kernel, and "
                    "wait only at the end. cudaMemcpy, cudaFree and the default stream wait too");
    size_t kernels = activity_of(SIM_SPAN_KERNEL).count;
    if (2 * kernels < (size_t)p->chunks) /* rounding a chunk's length up may save some */
        missed_rule(AT_LAUNCH,
                    "it launches %zu kernels for %d chunks. The caller chooses the number of "
                    "chunks, and a stream may take several",
                    kernels, p->chunks);
}

TASK(saxpy_pipelined, Piping, .reference = reference, .mistakes = mistakes, .rules = rules,
     .does_arithmetic = true, .follows_streams = true);

#define CUT(length, pieces) .a = -1.5F, .n = (length), .chunks = (pieces)

Test(pipeline, plain_equal_chunks) {
    TRY(saxpy_pipelined, {CUT(4096, 4)}, {CUT(1024, 1)});
}

Test(pipeline, more_chunks_than_elements) {
    TRY(saxpy_pipelined, {CUT(0, 1)}, {CUT(0, 3)}, {CUT(5, 100)}, {CUT(1, 2)});
}

Test(pipeline, unequal_chunks) {
    TRY(saxpy_pipelined, {CUT(10, 7)}, {CUT(9001, 19)}, {CUT(1031, 2)},
        {CUT(5000011, 13), .gpu_only = true});
}

Test(pipeline, rule_overlap) {
    TRY(saxpy_pipelined, {CUT(SHARED_LENGTH, 2)}, {CUT(SHARED_LENGTH + 1, 11)});
}
