/* What rules.h asks about the order and the time of a call's work. */
#include "rules.h"

#include "cases/observe.h"

Activity activity_of(SimSpanKind kind) {
    Activity all = {0};
    double start_us = INFINITY;
    for (const SimSpan *span = seen.spans; span < seen.spans + seen.span_count; span++) {
        if (span->kind != kind)
            continue;
        all.count++;
        all.from_graphs += span->is_from_graph;
        start_us = fmin(start_us, span->start_us);
        all.busy_us = fmax(all.busy_us, span->end_us - start_us);
    }
    return all;
}

bool may_overlap(SimSpanKind one, SimSpanKind other) {
    uint64_t ones = 0, others = 0; /* among the spans before, as in SimSpan.unordered */
    const SimLaunch *launch = seen.launches, *end = launch + seen.launch_count;
    for (const SimSpan *span = seen.spans; span < seen.spans + seen.span_count; span++) {
        bool counts =
            span->kind != SIM_SPAN_KERNEL || (launch < end && is_working_launch(launch++));
        bool is_one = counts && span->kind == one, is_other = counts && span->kind == other;
        if ((is_one && span->unordered & others) || (is_other && span->unordered & ones))
            return true;
        ones = ones << 1 | is_one;
        others = others << 1 | is_other;
    }
    return false;
}
