/* What the simulator saw of a call, and the rules that follow from it. */
#include "cases/trial.h"

#include "backend.h"
#include "base/alloc.h"
#include "not_started.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static struct {
    SimLaunch *launches;
    size_t launch_count;
    const char **library_calls;
    size_t library_call_count;
    SimWatch this_launch, working_launches;
} seen;

static void on_finding(const SimFinding *finding) {
    Progress *progress = trial.progress;
    bool is_unsupported = strcmp(finding->kind, "unsupported") == 0;
    if (!trial.is_in_call && !is_unsupported) /* the grader has met an array that the task freed */
        return;
    snprintf(progress->last_finding, sizeof progress->last_finding, "%s:%d: %s", finding->file,
             finding->line, finding->summary);
    /* Spoilt arithmetic and failed calls are our doing, and so is running the -G module. */
    if (trial.pass > PASS_UNOPTIMISED || (trial.pass == PASS_UNOPTIMISED && is_unsupported))
        return;
    progress->finding_count++;
    progress->is_hopeless |= is_unsupported || strcmp(finding->kind, "deadlock") == 0;
    if (trial.is_alone) {
        fputs(finding->report, stderr);
        raise(SIGTRAP);
        return;
    }
    record("finding", json_pack("{s:s, s:o, s:i, s:o, s:o, s:o}", "kind", finding->kind, "file",
                                json_text(finding->file), "line", finding->line, "summary",
                                json_text(finding->summary), "report", json_text(finding->report),
                                "call", json_text(progress->call)));
}

static void on_launch(const SimLaunch *launch) {
    *APPEND(seen.launches, seen.launch_count) = *launch;
    if (launch->counts.flops > 0) {
        seen.working_launches.plain_stores += seen.this_launch.plain_stores;
        seen.working_launches.atomics += seen.this_launch.atomics;
        seen.working_launches.atomic_changes += seen.this_launch.atomic_changes;
    }
    seen.this_launch = (SimWatch){0};
}

static void on_library_call(const char *function) {
    *APPEND(seen.library_calls, seen.library_call_count) = function;
    bool is_runtime = strncmp(function, "cuda", 4) == 0 || strncmp(function, "__cuda", 6) == 0 ||
                      strncmp(function, "nv", 2) == 0 || (function[2] >= 'A' && function[2] <= 'Z');
    if (!is_runtime && !TASK.may_call_libraries)
        broken_rule("it calls %s; in this task your own kernels do the arithmetic", function);
}

static void on_assertion(const char *message, const char *file, int line) {
    if (strcmp(message, NOT_STARTED_MESSAGE) == 0)
        record_marker(file, line);
}

void start_observing(void) {
    sim_observe((SimObserver){on_finding, on_launch, on_library_call, on_assertion});
}

void forget_last_call(void) {
    seen.launch_count = seen.library_call_count = 0;
    seen.this_launch = seen.working_launches = (SimWatch){0};
}

const SimWatch *watch_updates(const Array *array) {
    sim_watch(array->pointer, &seen.this_launch);
    return &seen.working_launches;
}

bool rules_apply(void) {
    return backend_is_simulator() && trial.pass <= PASS_AWKWARD && !trial.progress->case_failed;
}

SimCounts call_counts(void) {
    SimCounts total = {0};
#define ADD(name) total.name += seen.launches[i].counts.name;
    for (size_t i = 0; i < seen.launch_count; i++) {
        SIM_COUNTERS(ADD)
    }
    return total;
}

bool called_library(const char *part_of_name) {
    for (size_t i = 0; i < seen.library_call_count; i++)
        if (strstr(seen.library_calls[i], part_of_name))
            return true;
    return false;
}

static Place blamed_line(const SimLaunch *launch, Blame blame) {
    if (blame == AT_LAUNCH)
        return place_of(trace_place(&launch->trace));
    return blame == AT_MOST_TRAFFIC ? launch->most_sectors : launch->most_atomics;
}

void broken_rule_at(Blame blame, const char *format, ...) {
    static const char *const NOTES[] = {[AT_LAUNCH] = "the kernel is launched here",
                                        [AT_MOST_TRAFFIC] = "this line moves the most memory",
                                        [AT_MOST_ATOMICS] =
                                            "this line makes the most atomic operations"};
    char what[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    size_t count = seen.launch_count;
    while (count > 0 && seen.launches[count - 1].counts.flops == 0)
        count--;
    Place place = count > 0 ? blamed_line(&seen.launches[count - 1], blame) : place_of(NOWHERE);
    char *source = place_source_line(place);
    char *details = source ? must_format("%s:%d: note: %s\n%5d | %s\n", place.file, place.line,
                                         NOTES[blame], place.line, source)
                           : NULL;
    record_failure(PART_RULES, what, details);
    free(details);
    free(source);
}

void check_common_rules(void) {
    for (size_t i = 0; i < seen.launch_count; i++)
        if (seen.launches[i].uses_cub_or_thrust)
            broken_rule("it uses CUB or Thrust; in this task your own code does the work");
}

void require_grid(unsigned blocks, unsigned block_x, unsigned block_y) {
    for (size_t i = 0; i < seen.launch_count; i++) {
        const SimLaunch *launch = &seen.launches[i];
        const unsigned *grid = launch->grid;
        const unsigned *block = launch->block;
        if (launch->counts.flops == 0)
            continue;
        if (block[0] != block_x || block[1] != block_y || block[2] != 1)
            broken_rule_at(AT_LAUNCH,
                           "%s ran in blocks of (%u,%u,%u) threads, not the given (%u,%u,1)",
                           launch->kernel, block[0], block[1], block[2], block_x, block_y);
        if (blocks && (grid[0] != blocks || grid[1] != 1 || grid[2] != 1))
            broken_rule_at(AT_LAUNCH,
                           "%s ran on a grid of (%u,%u,%u) blocks, not the given (%u,1,1)",
                           launch->kernel, grid[0], grid[1], grid[2], blocks);
    }
}

void require_flops(uint64_t least) {
    if (call_counts().flops < least)
        broken_rule("its kernels do %" PRIu64
                    " floating-point operations, and the result takes at least %" PRIu64
                    "; kernels are to do all the arithmetic",
                    call_counts().flops, least);
}

void require_all_blocks_store(void) {
    uint64_t most = 0;
    uint64_t blocks = 0;
    for (const SimLaunch *launch = seen.launches; launch < seen.launches + seen.launch_count;
         launch++) {
        if (launch->counts.flops > 0 && launch->storing_blocks >= most) {
            most = launch->storing_blocks;
            blocks = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
        }
    }
    if (most < blocks)
        broken_rule("%" PRIu64 " blocks of the given grid do none of the work; each thread is to "
                    "start at its own element of the whole grid",
                    blocks - most);
}

void require_coalescing(void) {
    SimCounts counts = call_counts();
    double needed = (double)(counts.global_load_bytes + counts.global_store_bytes) / 32;
    double moved = (double)(counts.global_load_sectors + counts.global_store_sectors);
    if (moved >= 1.9 * needed && moved > 0)
        broken_rule_at(
            AT_MOST_TRAFFIC,
            "its accesses are not coalesced: they move %.1f times the memory that they use. "
            "Neighbouring threads should touch neighbouring elements",
            moved / needed);
}

void require_wide_accesses(unsigned width) {
    SimCounts counts = call_counts();
    double bytes = (double)(counts.global_load_bytes + counts.global_store_bytes);
    double lanes = 32 * (double)(counts.global_load_requests + counts.global_store_requests);
    if (bytes < 0.75 * width * lanes)
        broken_rule_at(AT_MOST_TRAFFIC,
                       "its accesses to global memory average %.1f bytes a lane; with these "
                       "pointers, nearly all should be at least %u bytes wide",
                       bytes / lanes, width);
    else
        require_coalescing();
}
