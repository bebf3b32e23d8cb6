#include "cases/timing.h"

#include "cases/buffers.h"
#include "cases/session.h"
#include "cases/trial.h"

/* Counted, not clocked, so that every machine gives up at the same point. */
enum { MOST_STEPS = 40000000, MOST_SPANS = 2000 };

static struct Timing {
    double start_us, bytes, longest_us;
    unsigned spans;
    bool has_sampled;
    const char *longest;
} timing;

void timing_begins(void) {
    timing = (struct Timing){.start_us = sim_timeline_us(), .longest = ""};
}

void note_timed_launch(const SimLaunch *launch, char *describe(const SimLaunch *)) {
    const SimEstimate *estimate = launch->estimate;
    timing.bytes += estimate->l2_bytes;
    timing.has_sampled |= estimate->is_sampled || estimate->is_lower_bound;
    if (estimate->us <= timing.longest_us)
        return;
    timing.longest_us = estimate->us;
    timing.longest = describe(launch);
}

void note_timed_span(const SimSpan *span) {
    if (trial.pass != PASS_TIMED || !trial.try.is_in_call)
        return;
    timing.bytes += span->kind == SIM_SPAN_KERNEL ? 0 : span->bytes;
    if (++timing.spans > MOST_SPANS || trial.try.steps > MOST_STEPS) {
        timing.has_sampled = true;
        record_timing("it makes too many launches to follow them all");
        abandon_session((Ending){.kind = ENDED_BY_GRADER});
    }
}

void record_timing(const char *fault) {
    if (!trial.try.is_in_call)
        return;
    trial.try.is_in_call = false;
    if (fault && !timing.has_sampled) /* else it may come of the blocks that were left out */
        add_failure(COST_RULE, fault, "This is the case that is timed.\n");
    double given_bytes = 0;
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        given_bytes += (double)bytes_in(buffer);
    record("timed", json_pack("{s:f, s:o, s:o, s:b, s:o*}", "us",
                              fmax(sim_timeline_us() - timing.start_us, 0.01), "card",
                              json_text(sim_card()->title), "details", json_text(timing.longest),
                              "moves_little", timing.bytes < given_bytes / 2, "fault",
                              fault ? json_text(fault) : NULL));
}
