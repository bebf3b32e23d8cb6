#include "cases/observe.h"

#include "cases/bus.h"
#include "cases/calls.h"
#include "cases/timing.h"
#include "cases/trial.h"
#include "not_started.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

Seen seen;

static SimWatch this_launch;

/* Spoilt arithmetic, failed calls, skipped blocks and the -G module are our doing. */
static bool is_the_tasks(const char *kind) {
    if (trial.pass == PASS_SAMPLED)
        return !trial.try.last_finding[0] &&
               (strcmp(kind, "out-of-bounds") == 0 || strcmp(kind, "bad-launch") == 0);
    return is_ordinary_pass() ||
           (trial.pass == PASS_UNOPTIMISED && strcmp(kind, "unsupported") != 0);
}

static void on_finding(const SimFinding *finding) {
    bool is_unsupported = strcmp(finding->kind, "unsupported") == 0;
    if (!trial.try.is_in_call &&
        !is_unsupported) /* the grader has met an array that the task freed */
        return;
    if (is_the_tasks(finding->kind)) {
        trial.is_hopeless |= is_unsupported || strcmp(finding->kind, "deadlock") == 0;
        trial.has_raced |= strcmp(finding->kind, "shared-race") == 0;
        record("finding",
               json_pack("{s:s, s:o, s:i, s:o, s:o}", "kind", finding->kind, "file",
                         json_text(finding->file), "line", finding->line, "summary",
                         json_text(finding->summary), "report", json_text(finding->report)));
        if (trial.debug)
            fputs(finding->report, stderr);
        if (*text_field(trial.debug, "address") && !sim_stop_in_kernel())
            send_message((Message){.kind = MESSAGE_TRAP}, NULL);
    }
    snprintf(trial.try.last_finding, sizeof trial.try.last_finding, "%s:%d: %s", finding->file,
             finding->line, finding->summary);
    if (is_unsupported)
        abandon_session((Ending){.kind = ENDED_BY_GRADER});
}

static char *describe_as_longest(const SimLaunch *launch) {
    const SimEstimate *estimate = launch->estimate;
    return must_format(
        "Its longest kernel is %s<<<%" PRIu64 ", %" PRIu64 ">>>, which is bound by %s.\n"
        "That grid holds %.3g%% of the warps that the GPU could run at once.\n%s",
        launch->kernel, blocks_in_grid(launch), threads_in_block(launch),
        sim_resource_name(estimate->bound_by), 100 * estimate->occupancy * fmin(1, estimate->waves),
        note_at(place_of(trace_place(&launch->trace)), "the kernel is launched here"));
}

static void on_launch(const SimLaunch *launch) {
    size_t count = seen.launch_count;
    *APPEND(seen.updates, count) = this_launch;
    *APPEND(seen.launches, seen.launch_count) = *launch;
    this_launch = (SimWatch){0};
    trial.try.steps += launch->steps;
    if (trial.pass == PASS_TIMED && launch->estimate)
        note_timed_launch(launch, describe_as_longest);
    /* A container's kernel, which only fills it, computes nothing. */
    if ((is_ordinary_pass() || trial.pass == PASS_TIMED) && launch->uses_cub_or_thrust &&
        launch->counts.global_load_bytes + launch->counts.flops + launch->counts.atomics > 0)
        add_failure(COST_ALL, "it uses CUB or Thrust; in this task your own code does the work",
                    NULL);
}

static void on_span(const SimSpan *span) {
    if (trial.try.is_in_call)
        *APPEND(seen.spans, seen.span_count) = *span;
    note_timed_span(span);
}

static void on_library_call(const char *function) {
    function = must_format("%s", function ? function : "");
    bool is_runtime = starts_with(function, "cuda") || starts_with(function, "__cuda") ||
                      starts_with(function, "nv") || strlen(function) < 3 ||
                      (function[2] >= 'A' && function[2] <= 'Z');
    *APPEND(seen.library_calls, seen.library_call_count) = function;
    if (!is_runtime && !trial.terms.may_call_libraries)
        add_failure(
            COST_ALL,
            must_format("it calls %s; in this task your own kernels do the arithmetic", function),
            NULL);
}

static void on_assertion(const char *message, const char *file, int line) {
    if (strcmp(message, NOT_STARTED_MESSAGE) == 0)
        meet_marker(file, line);
}

static void on_print(const char *text, size_t length) {
    collect_printed();
    note_printed(text, length);
}

void start_observing(void) {
    observe_accesses(NULL);
}

void observe_accesses(void (*accessed)(const SimAccess *access)) {
    sim_observe((SimObserver){.accessed = accessed,
                              .finding = on_finding,
                              .launched = on_launch,
                              .scheduled = on_span,
                              .library_called = on_library_call,
                              .assertion_failed = on_assertion,
                              .printed = on_print,
                              .downloading = on_download,
                              .uploaded = on_upload});
}

void forget_last_call(void) {
    seen.launch_count = seen.span_count = seen.library_call_count = 0;
    this_launch = (SimWatch){0};
}

void watch_output(const void *allocation) {
    sim_watch(allocation, &this_launch);
}

bool is_working_launch(const SimLaunch *launch) {
    bool has_arithmetic = false;
    for (size_t i = 0; i < seen.launch_count; i++)
        has_arithmetic |= seen.launches[i].counts.flops > 0;
    return has_arithmetic ? launch->counts.flops > 0 : launch->counts.global_load_bytes > 0;
}

SimWatch result_updates(void) {
    SimWatch total = {0};
    for (size_t i = 0; i < seen.launch_count; i++) {
        if (!is_working_launch(&seen.launches[i]))
            continue;
        total.plain_stores += seen.updates[i].plain_stores;
        total.atomics += seen.updates[i].atomics;
        total.atomic_changes += seen.updates[i].atomic_changes;
    }
    return total;
}

uint64_t threads_in_block(const SimLaunch *launch) {
    return (uint64_t)launch->block[0] * launch->block[1] * launch->block[2];
}

uint64_t blocks_in_grid(const SimLaunch *launch) {
    return (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
}

char *note_at(Place place, const char *text) {
    char *source = place_source_line(place);
    char *note = source ? must_format("%s:%d: note: %s\n%5d | %s\n", place.file, place.line, text,
                                      place.line, source)
                        : must_format("%s", "");
    free(source);
    return note;
}
