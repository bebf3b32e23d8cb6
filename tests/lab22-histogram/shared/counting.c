#include "counting.h"

#include <inttypes.h>

enum { BYTES_FOR_AN_ATOMIC = 16 };

void check_the_sum(const Counting *x) {
    unsigned due[BINS] = {0};
    count(&(Counting){.bytes = x->bytes, .n = x->n, .counts = due});
    uint64_t missing = 0, excess = 0;
    for (int bin = 0; bin < BINS; bin++) {
        if (x->counts[bin] > 1U << 30) /* it is garbage */
            return;
        missing += x->counts[bin] < due[bin] ? due[bin] - x->counts[bin] : 0;
        excess += x->counts[bin] > due[bin] ? x->counts[bin] - due[bin] : 0;
    }
    if (missing > 0 && excess == 0)
        wrong_result("the counts add up to %" PRIu64
                     ", not %zu: some bytes are never counted, or some updates are lost",
                     x->n - missing, x->n);
    if (excess > 0 && missing == 0)
        wrong_result("the counts add up to %" PRIu64
                     ", not %zu: some bytes are counted more than once",
                     x->n + excess, x->n);
}

void require_shared_work(const Counting *x) {
    if (x->n >= SHARED_LENGTH)
        require_parallel_work();
}

void require_few_atomics(const Counting *x) {
    require_shared_work(x);
    uint64_t atomics = call_counts().global_atomics;
    size_t most = x->n / BYTES_FOR_AN_ATOMIC;
    if (x->n < COUNTED_LENGTH || atomics <= most + BINS) /* a block for the rest is fine */
        return;
    if (call_counts().shared_load_requests == 0 && extra_device_bytes() == 0 && atomics >= x->n)
        avoided_exercise(AT_MOST_ATOMICS, "each byte goes straight into `counts`, as in global.cu; "
                                          "in this task a block counts in shared memory first");
    missed_rule(call_counts().shared_atomics > 0 ? AT_LAUNCH : AT_MOST_ATOMICS,
                "it makes %" PRIu64 " atomics on global memory, and the most allowed is %zu, or "
                "one for each %d bytes. %s",
                atomics, most, BYTES_FOR_AN_ATOMIC,
                call_counts().shared_atomics > 0
                    ? "A block hands on 256 bins however few bytes it had, so launch fewer blocks, "
                      "and give each more bytes"
                    : "Let each block count in shared memory first");
}
