#include "dot.h"

#include <math.h>

Sum sum_of_products(const double *v, const double *w, size_t n) {
    Sum sum = {0};
    for (size_t i = 0; i < n; i++)
        sum = (Sum){sum.value + v[i] * w[i], sum.size + fabs(v[i] * w[i])};
    return sum;
}

/* The reference rounds too. */
void dot(Dot *x) {
    Sum sum = sum_of_products(x->v, x->w, x->n);
    *x->result = sum.value;
    *tolerances_of(x->result) = 2 * double_error(x->n + 1) * sum.size;
}

void dot_wrongly(Dot *x) {
    size_t blocks = (size_t)x->blocks, threads = (size_t)x->threads;
    *x->result =
        sum_of_products(x->v, x->w, x->n < blocks * threads ? x->n : blocks * threads).value;
    could_be("each thread takes only one term; stride over the rest.");
    for (size_t i = 0; i < x->n; i++)
        *x->result += i / threads % blocks + 1 == blocks ? x->v[i] * x->w[i] : 0;
    could_be("only one block's share is there; the blocks must add theirs up.");
}

static void require_finish(int blocks, unsigned finishes, SimCounts counts) {
    SimWatch updates = result_updates();
    unsigned long long changes = updates.atomic_changes + updates.plain_stores;
    bool has_lock = counts.atomics > 0 && updates.atomics == 0;
    if (finishes == BY_LOCK && updates.atomics > 0)
        avoided_exercise(AT_NO_LINE, "an atomic operation touches *result; this task asks for an "
                                     "ordinary add, under a lock");
    else if (updates.atomics == 0 && !(finishes & BY_LOCK))
        avoided_exercise(AT_NO_LINE, "*result is not updated with atomicAdd");
    else if (updates.atomics == 0 && !has_lock)
        avoided_exercise(
            AT_NO_LINE,
            "*result is updated with no lock: the kernel makes no atomic operation at all");
    else if (updates.atomic_changes > (uint64_t)blocks ||
             (has_lock && updates.plain_stores > (uint64_t)blocks + 1))
        missed_rule(
            AT_MOST_ATOMICS,
            "*result is updated %llu times by %d blocks; add up within each block first, and "
            "update it once a block",
            changes, blocks);
    else if (changes < (uint64_t)blocks - 1)
        missed_rule(
            AT_NO_LINE,
            "*result is updated %llu times by %d blocks; each block is to add its own share",
            changes, blocks);
}

void require_stages(size_t n, int blocks, int threads, unsigned finishes) {
    if (n == 0)
        return;
    require_grid((unsigned)blocks, (unsigned)threads, 1);
    /* Only with work for every thread of several blocks does each stage have to show. */
    if (blocks < 2 || n < (size_t)blocks * (size_t)threads * 4)
        return;
    SimCounts counts = call_counts();
    require_finish(blocks, finishes, counts);
    if (threads > 32 && counts.shared_load_requests == 0)
        missed_rule(AT_NO_LINE, "the threads of a block do not add their sums up in shared memory");
}
