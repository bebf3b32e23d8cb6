/* Trying one case, and what surrounds the call of the task. */
#include "cases/trial.h"

#include "backend.h"
#include "not_started.h"

#include <cuda_runtime_api.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Some hundred times what any case needs, yet reached in a second or two. */
enum { STEP_LIMIT = 20000000 };

static uint64_t leak_mark;
static bool is_second_try;

bool pass_includes(Pass pass, const Case *candidate) {
    if (candidate->flags & GPU_ONLY && backend_is_simulator())
        return false;
    switch (pass) {
    case PASS_PLAIN: return !(candidate->flags & AWKWARD);
    case PASS_AWKWARD: return candidate->flags & AWKWARD;
    case PASS_UNOPTIMISED: return !(candidate->flags & LARGE);
    default: return candidate->flags & PROBE;
    }
}

void prepare_process(void) {
    start_observing();
    sim_set_step_limit(STEP_LIMIT);
    if (trial.pass == PASS_UNOPTIMISED)
        sim_use_unoptimised(trial.orders.unoptimised_ptx);
}

/* A second call shows state left over from the first, and an answer that is only replayed. Among
 * the means, it spoils what the task reads back, unless the task has cause to. */
static bool is_tried_twice(const Case *tried) {
    if (trial.pass == PASS_MEANS)
        return !TASK.takes_host_pointers && !TASK.may_call_libraries;
    return trial.pass <= PASS_AWKWARD && !(tried->flags & GPU_ONLY);
}

void try_case(size_t index) {
    Progress *progress = trial.progress;
    progress->case_index = index;
    progress->case_failed = false;
    trial.random = (Random){trial.orders.seed};
    trial.random.state = random_next(&trial.random) + index;
    int tries = is_tried_twice(&TASK.cases[index]) ? 2 : 1;
    for (int try = 0; try < tries && !progress->case_failed; try++) {
        is_second_try = try > 0;
        trial.spoils_arithmetic = trial.pass == PASS_MEANS && !is_second_try;
        sim_spoil_arithmetic(trial.spoils_arithmetic);
        progress->case_size = 0;
        TASK.try_case(TASK.cases[index].sizes);
        if (rules_apply())
            check_common_rules();
        release_arrays();
    }
}

static void note_failed_call(const char *function, const char *file, int line) {
    Progress *progress = trial.progress;
    snprintf(progress->failed_call, sizeof progress->failed_call,
             "%s:%d: error: a failure of this %s goes unreported", file, line, function);
    if (trial.is_alone)
        printf("%s:%d: this %s is made to fail\n", file, line, function);
    struct stat printed;
    fflush(stdout);
    progress->printed_before_failure = fstat(STDOUT_FILENO, &printed) == 0 ? printed.st_size : 0;
    progress->last_finding[0] = '\0';
}

void call_begins(const char *format, ...) {
    Progress *progress = trial.progress;
    char call[sizeof progress->call - 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call, sizeof call, format, arguments);
    va_end(arguments);
    snprintf(progress->call, sizeof progress->call, "%s%s", call,
             is_second_try && trial.pass != PASS_MEANS ? ", called a second time" : "");
    if (!trial.is_alone) {
        fflush(stdout);
        (void)!ftruncate(STDOUT_FILENO, 0);
        set_time_limit(true);
    }
    forget_last_call();
    trial.is_in_call = true;
    progress->last_finding[0] = '\0';
    leak_mark = sim_leak_mark();
    sim_spoil_downloads(trial.pass == PASS_MEANS && is_second_try);
    if (trial.pass == PASS_ERRORS)
        sim_fail_call(sim_fallible_calls() + trial.failing_call, note_failed_call);
}

void call_ends(void) {
    Progress *progress = trial.progress;
    cudaError_t launch_status = cudaGetLastError();
    cudaError_t status = cudaDeviceSynchronize();
    set_time_limit(false);
    trial.spoilt_downloads = sim_spoil_downloads(false);
    fflush(stdout);
    MarkerPlace marker = not_started_take();
    if (marker.file)
        record_marker(marker.file, marker.line);
    if (trial.pass == PASS_ERRORS) {
        progress->returned_after_failure = true;
        if (trial.is_alone)
            puts(progress->failed_call);
        fflush(stdout);
        _exit(EXIT_SUCCESS);
    }
    if (status != cudaSuccess) { /* the device is of no more use to this process */
        wrong_result("a kernel failed with %s (%s)", cudaGetErrorName(status),
                     cudaGetErrorString(status));
        fflush(stdout);
        _exit(EXIT_FAILURE);
    }
    /* The simulator has a finding for each such error; a GPU has only the status. */
    if (launch_status != cudaSuccess && !backend_is_simulator())
        wrong_result("a call or a launch failed with %s (%s), and nothing checked it",
                     cudaGetErrorName(launch_status), cudaGetErrorString(launch_status));
    if (TASK.takes_host_pointers)
        sim_report_leaks(leak_mark);
    trial.is_in_call = false;
    check_inputs_unchanged();
}
