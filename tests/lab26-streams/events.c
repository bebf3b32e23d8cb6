#include "shared/saxpy.h"

SIGNATURE(Timing, void, VECTORS, HOST_OUT(float, ms, STAGE_COUNT));

/* So long that each stage differs from the others, and from any two, by more than the slack. */
enum { TIMED_LENGTH = 1 << 19, SLACK_US = 20 };

static const char *const STAGES[] = {"STAGE_UPLOAD", "STAGE_KERNEL", "STAGE_DOWNLOAD"};

static void reference(Timing *t) {
    add_multiple(t->a, t->x, t->y, t->n);
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        *tolerances_of(&t->ms[stage]) = INFINITY;
}

static void check(const Timing *t) {
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (!(t->ms[stage] >= 0 && isfinite(t->ms[stage])))
            wrong_result("ms[%s] is %s", STAGES[stage],
                         isnan(t->ms[stage]) ? "never set"
                                             : "no time: cudaEventElapsedTime takes the earlier "
                                               "event first");
}

static void rules(const Timing *t) {
    static const SimSpanKind KINDS[] = {SIM_SPAN_UPLOAD, SIM_SPAN_KERNEL, SIM_SPAN_DOWNLOAD};
    if (t->n < TIMED_LENGTH)
        return;
    require_parallel_work();
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        Activity done = activity_of(KINDS[stage]);
        double us = 1e3 * t->ms[stage];
        /* A launch that only warms up may lie outside the stage. */
        double least_us = stage == STAGE_KERNEL && done.count > 1 ? 0 : 0.8 * done.busy_us;
        if (us <= least_us || us > done.busy_us + SLACK_US || done.count == 0)
            missed_rule(AT_NO_LINE,
                        "ms[%s] is %.3g, and by the simulator's clock that stage takes %.3g ms. "
                        "Record an event just before the stage and one just after it, in the "
                        "stream that does the work",
                        STAGES[stage], t->ms[stage], done.busy_us / 1e3);
    }
}

TASK(saxpy_timed, Timing, .reference = reference, .check = check, .rules = rules,
     .follows_streams = true);

Test(events, plain_whole_blocks) {
    TRY(saxpy_timed, {.a = 3, .n = 1024});
}

Test(events, partial_last_block) {
    TRY(saxpy_timed, {.a = 2, .n = 0}, {.a = -2.5F, .n = 1}, {.a = 0.7F, .n = 1031});
}

Test(events, rule_times_of_the_stages) {
    TRY(saxpy_timed, {.a = 1.5F, .n = TIMED_LENGTH});
}
