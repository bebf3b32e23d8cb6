#include "cases/series.h"

#include "backend.h"
#include "cases/advice.h"
#include "cases/buffers.h"
#include "cases/bus.h"
#include "cases/calls.h"
#include "cases/compare.h"
#include "cases/observe.h"
#include "cases/picture.h"
#include "cases/timing.h"
#include "cases/tracing.h"

#include <cuda_runtime_api.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

/* In warp instructions. Without a block finishing: some hundred times what most cases need, yet
 * reached in a second. In one launch: about what fits in the limit on time. */
enum { STEP_LIMIT = 20000000, STEPS_FOR_A_NUMBER = 20, LAUNCH_LIMIT = 300000000 };

/* What a case may cost if it is to be tried unoptimised, probed, or twice. */
enum { SMALL_STEPS = 60000, MEDIUM_STEPS = 300000 };
enum { REPEATED_SIZE = 45000, MEDIUM_SIZE = 50000, LARGE_SIZE = 1000000 };
enum { MAX_FAILING_CALLS = 64 };

static uint64_t leak_mark;
static bool supplies_barriers, has_returned;

void call_begins(const char *format, ...) {
    Try *try = &trial.try;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(try->call, sizeof try->call / 2, format, arguments);
    va_end(arguments);
    if (trial.pass == PASS_AGAIN && length >= 0)
        snprintf(try->call + strlen(try->call), sizeof try->call / 2, ", called a second time%s",
                 backend_is_simulator() ? ", with its blocks and warps started from the last" : "");
    trace_call();
    send_host_buffers();
    forget_last_call();
    bus_call_begins(trial.pass == PASS_REPLAYED);
    leak_mark = sim_leak_mark();
    sim_set_step_limit(STEP_LIMIT + STEPS_FOR_A_NUMBER * try->size);
    sim_spoil_arithmetic(trial.pass == PASS_SPOILT);
    sim_set_schedule((SimSchedule){.reverses_blocks = trial.pass == PASS_AGAIN,
                                   .forbids_skipped_barriers = !trial.terms.may_skip_barriers,
                                   .supplies_barriers = supplies_barriers,
                                   .idles = trial.pass == PASS_IDLE,
                                   .samples = trial.pass == PASS_SAMPLED,
                                   .most_steps = LAUNCH_LIMIT});
    fail_call(trial.failing_call);
    session_restart_limits();
    if (trial.pass == PASS_TIMED)
        timing_begins();
    try->is_in_call = true;
}

void call_ends(void) {
    if (is_ordinary_pass())
        take_back_pinned_buffers();
    cudaError_t launch_status = cudaGetLastError();
    cudaError_t status = cudaDeviceSynchronize();
    has_returned = true;
    if (trial.pass == PASS_SAMPLED)
        check_reach();
    if (trial.pass == PASS_TIMED)
        record_timing(
            status == cudaSuccess && launch_status == cudaSuccess ? NULL : trial.try.last_finding);
    if (status != cudaSuccess && is_ordinary_pass())
        add_failure(COST_RESULT,
                    must_format("a kernel failed with %s (%s)", cudaGetErrorName(status),
                                cudaGetErrorString(status)),
                    NULL);
    if (status != cudaSuccess || trial.pass == PASS_SAMPLED || trial.pass == PASS_FAILING ||
        trial.pass == PASS_TIMED)
        abandon_session((Ending){.kind = ENDED_BY_GRADER});
    /* The simulator has a finding for each such error; a GPU has only the status. */
    if (launch_status != cudaSuccess && !backend_is_simulator())
        add_failure(COST_RESULT,
                    must_format("a call or a launch failed with %s (%s), and nothing checked it",
                                cudaGetErrorName(launch_status), cudaGetErrorString(launch_status)),
                    NULL);
    if (trial.terms.takes_host_pointers)
        sim_report_leaks(leak_mark);
    trial.try.is_in_call = false;
    for (Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        if (buffer->on_host)
            read_back(buffer);
    if (is_ordinary_pass()) {
        check_inputs_unchanged();
        check_work_is_divided();
    }
}

/* What is wrong with the way the task took a failed call, or NULL. */
static const char *fault_in_handling(const Ending *ending) {
    if (has_returned)
        return "the function went on and returned as if nothing had happened";
    if (trial.try.last_finding[0])
        return must_format("the function went on: %s", trial.try.last_finding);
    if (ending->kind == ENDED_BY_EXIT
            ? ending->number == 0
            : ending->kind != ENDED_BY_SIGNAL || ending->number != SIGABRT)
        return describe_ending(ending);
    bool has_message = trial.try.printed_bytes > failed_call.printed_before;
    return has_message ? NULL : "the program ended without a message";
}

static void judge_failed_call(const Ending *ending) {
    const char *fault = failed_call.function[0] ? fault_in_handling(ending) : NULL;
    if (!fault)
        return;
    Place place = place_of(trace_place(&failed_call.trace));
    add_failure(
        COST_CLEAN,
        must_format("%s:%d: error: a failure of this %s goes unreported", place.file, place.line,
                    failed_call.function),
        must_format("It was made to fail, and %s.\nA failed allocation or copy must end the "
                    "program with a message and a non-zero status: wrap the call in "
                    "CUDA_CHECK.\n",
                    fault));
}

static void judge_ending(const Ending *ending) {
    if (ending->kind == ENDED_BY_SIGNAL && ending->address)
        sim_host_faulted(ending->address, &ending->trace);
    if (trial.pass == PASS_FAILING)
        judge_failed_call(ending);
    if (trial.pass == PASS_TIMED)
        record_timing(trial.try.last_finding[0] ? trial.try.last_finding : describe_ending(ending));
    if (!is_ordinary_pass() || ending->kind == ENDED_BY_GRADER)
        return;
    add_failure(COST_RESULT, describe_ending(ending), NULL);
    trial.is_hopeless |= ending->kind >= ENDED_RUNNING;
}

/* A speed must not depend on the seed. */
static void seed_values(void) {
    trial.random = (Random){
        trial.pass == PASS_TIMED ? 0 : strtoull(text_field(trial.orders, "seed"), NULL, 10)};
    trial.random.state = random_next(&trial.random) + trial.case_number;
    trial.random.state = random_next(&trial.random) + trial.pass;
}

/* Whether the task's process is still there. The failures are left in trial.try. */
static bool try_once(const Series *series, size_t first_number, size_t index, Pass pass) {
    trial.pass = pass;
    trial.case_number = first_number + index;
    trial.try = (Try){.call = "The task's program, before any call,"};
    has_returned = false;
    seed_values();
    volatile bool is_alive = false;
    if (sigsetjmp(session_escape, 1) == 0) {
        const char *ptx = text_field(trial.orders, "unoptimised");
        bool has_debugger = *text_field(trial.debug, "address");
        start_task(*ptx && (pass == PASS_UNOPTIMISED || has_debugger) ? ptx : NULL);
        if (pass == PASS_TIMED)
            sim_set_estimating(SIM_ESTIMATES_SAMPLED);
        series->try_case(index);
        check_who_computed();
        is_alive = true;
    } else {
        stop_task();
        sim_flush_output();
        judge_ending(&session_ending);
        sim_take_sample();
    }
    picture_ends();
    if (is_ordinary_pass() && (trial.try.failures[COST_RESULT] || trial.try.last_finding[0]))
        give_advice();
    if (sigsetjmp(session_escape, 1) != 0) {
        stop_task();
        is_alive = false;
    }
    release_buffers(is_alive);
    release_scratch();
    sim_set_estimating(SIM_ESTIMATES_OFF);
    return is_alive;
}

static bool try_and_record(const Series *series, size_t first_number, size_t index, Pass pass) {
    bool is_alive = try_once(series, first_number, index, pass);
    if (trial.try.failures[COST_RESULT] && trial.has_raced && is_alive && !supplies_barriers) {
        /* The race is paid for as a finding. Whether all else is right shows without it. */
        Try raced = trial.try;
        supplies_barriers = true;
        is_alive = try_once(series, first_number, index, pass);
        if (!trial.try.failures[COST_RESULT])
            trial.try.failures[COST_EXCUSED] = raced.failures[COST_RESULT];
    }
    record_failures();
    if (pass == PASS_FIRST && trial.try.printed[0])
        record("printed", json_pack("{s:o}", "printed", json_text(trial.try.printed)));
    return is_alive;
}

static void probe(const Series *series, size_t first_number, size_t index, bool has_downloads) {
    const Terms *terms = &series->terms;
    if (terms->does_arithmetic)
        try_and_record(series, first_number, index, PASS_SPOILT);
    stop_task();
    if (has_downloads || terms->takes_host_pointers)
        try_and_record(series, first_number, index, PASS_IDLE);
    for (trial.failing_call = 1;
         terms->takes_host_pointers && trial.failing_call <= MAX_FAILING_CALLS;
         trial.failing_call++) {
        stop_task();
        try_and_record(series, first_number, index, PASS_FAILING);
        if (!failed_call.function[0] || trial.try.failures[COST_CLEAN])
            break;
    }
    trial.failing_call = 0;
}

typedef struct {
    bool is_small, is_fit_to_probe, has_downloads;
} Tried;

/* Returns whether the series can go on. */
static bool try_ordinarily(const Series *series, size_t first_number, size_t index, Tried *tried) {
    bool is_alive = try_and_record(series, first_number, index, PASS_FIRST);
    const Try *try = &trial.try;
    tried->is_small = try->steps <= SMALL_STEPS && try->size <= MEDIUM_SIZE;
    tried->has_downloads = downloaded_bytes() > 0;
    bool is_worth_repeating =
        try->size < (index > 0 && backend_is_simulator() ? REPEATED_SIZE : LARGE_SIZE);
    if (is_alive && !try->failures[COST_RESULT] && !trial.is_hopeless && is_worth_repeating)
        is_alive = try_and_record(series, first_number, index, PASS_AGAIN);
    if (!is_alive || try->failures[COST_RESULT] || !backend_is_simulator())
        return is_alive;
    tried->is_fit_to_probe =
        try->steps <= MEDIUM_STEPS && try->size <= MEDIUM_SIZE && try->telling > 0;
    tried->has_downloads |= downloaded_bytes() > 0;
    if (downloaded_bytes() > 0 && !series->terms.may_download && !series->terms.takes_host_pointers)
        try_and_record(series, first_number, index, PASS_REPLAYED);
    return true;
}

/* A second call is shown after its first, whose state it may depend on. */
static void debug_case(const Series *series, size_t first_number) {
    size_t index = (size_t)number_field(trial.debug, "case") - first_number;
    Pass pass = (Pass)number_field(trial.debug, "pass");
    if (index >= series->count)
        return;
    trial.failing_call = (unsigned)number_field(trial.debug, "failing_call");
    bool is_later = pass == PASS_AGAIN || pass == PASS_REPLAYED;
    if (!is_later || try_once(series, first_number, index, PASS_FIRST))
        try_once(series, first_number, index, pass);
    bool has_failed = trial.try.last_finding[0];
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        has_failed |= trial.try.failures[cost] != NULL;
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        trace_failure(trial.try.failures[cost]);
    if (!has_failed)
        fprintf(stderr, "%s gives the right result.\n", trial.try.call);
    _exit(EXIT_SUCCESS);
}

/* One process gets all the cases, so that state which a task wrongly keeps will show. */
static void try_all(const Series *series, size_t first_number, Tried *tried) {
    for (size_t i = 0; i < series->count && !trial.is_hopeless; i++) {
        Pass pass = series->first_pass(i);
        if ((pass == PASS_SAMPLED || pass == PASS_TIMED) && backend_is_simulator()) {
            stop_task();
            try_and_record(series, first_number, i, pass);
        } else if (pass == PASS_FIRST || (pass == PASS_AGAIN && !backend_is_simulator())) {
            try_ordinarily(series, first_number, i, &tried[i]);
        }
    }
    stop_task();
}

void run_series(const Series *series) {
    static size_t cases_so_far;
    size_t first_number = cases_so_far;
    cases_so_far += series->count;
    begin_test();
    start_observing();
    trial.terms = series->terms;
    if (trial.debug) {
        debug_case(series, first_number);
        return;
    }
    record("opened", json_object());
    Tried *tried = must_calloc(series->count, sizeof *tried);
    try_all(series, first_number, tried);
    if (trial.is_hopeless)
        record("hopeless", json_object());
    bool goes_on = backend_is_simulator() && !trial.is_hopeless;
    supplies_barriers &= goes_on;
    for (size_t i = 0; i < series->count && goes_on && *text_field(trial.orders, "unoptimised");
         i++)
        if (tried[i].is_small && !trial.is_hopeless)
            try_and_record(series, first_number, i, PASS_UNOPTIMISED);
    stop_task();
    size_t last = series->count;
    while (last > 0 && !tried[last - 1].is_fit_to_probe)
        last--;
    if (last > 0 && goes_on)
        probe(series, first_number, last - 1, tried[last - 1].has_downloads);
    stop_task();
    free(tried);
    record("closed", json_object());
}
