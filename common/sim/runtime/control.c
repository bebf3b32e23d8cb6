/* The graders' controls; see sim.h. */
#include "runtime/runtime.h"

#include "checks/host_access.h"
#include "machine/host.h"
#include "machine/services.h"
#include "machine/settings.h"

static Trace caller; /* in the other process; empty between its calls */
static uint64_t fallible_calls, failing_call;
static void (*tell_failure)(const char *function, const char *file, int line);

void sim_observe(SimObserver observer) {
    settings()->observer = observer;
}

void sim_set_step_limit(uint64_t steps) {
    settings()->step_limit = steps;
}

void sim_set_schedule(SimSchedule schedule) {
    settings()->schedule = schedule;
}

void sim_restart(void) {
    settings()->has_remote_host = true;
    settings()->host = NULL;
    host_return_objects(true);
    streams_restart();
    forget_unwritten(0, UINT64_MAX);
    memory_restart();
    forget_modules();
    services_reset();
    errors_restart();
    findings_forget();
    *grid_workspace() = failing_call = 0;
}

void sim_call_begins(const SimHost *host, const Trace *trace) {
    settings()->host = host;
    caller = *trace;
    trace_stand_in(host->program, &caller);
}

void *sim_host_object(const void *address, size_t most_bytes) {
    const Region *region = region_in_reach((uintptr_t)address);
    bool is_here = region && region->kind < REGION_REGISTERED;
    return is_here ? (void *)address : host_object(address, most_bytes);
}

void sim_call_ends(void) {
    regions_return();
    host_return_objects(false);
    raise_guards();
    settings()->host = NULL;
    caller.depth = 0;
}

void sim_spoil_arithmetic(bool spoiled) {
    settings()->spoils_arithmetic = spoiled;
}

uint64_t sim_spoil_downloads(bool spoiled) {
    uint64_t count = settings()->spoilt_downloads;
    settings()->spoils_downloads = spoiled;
    settings()->spoilt_downloads = 0;
    return count;
}

void sim_name_device(const void *allocation, const char *name) {
    Region *region = region_near((uintptr_t)allocation);
    if (region)
        region->name = name;
}

void sim_name_host(const void *array, size_t bytes, const char *name) {
    Region *region = region_create(REGION_HOST, bytes, as_pointer((uintptr_t)array));
    if (region)
        region->name = name;
}

void sim_mark_empty(const void *allocation) {
    Region *region = region_near((uintptr_t)allocation);
    if (region && region->size == 1)
        region->size = 0;
}

void sim_mark_unwritten(const void *allocation) {
    Region *region = region_near((uintptr_t)allocation);
    if (region && !region->is_freed && !region->is_vast && !is_host_visible(region)) {
        region_prepare(region, 0, region->size);
        memset(region->tags, TAG_UNWRITTEN, region->size);
        region_forget_history(region);
    }
}

void sim_watch(const void *allocation, SimWatch *watch) {
    Region *region = region_near((uintptr_t)allocation);
    if (region)
        region->watch = watch;
}

uint64_t sim_fallible_calls(void) {
    return fallible_calls;
}

void sim_fail_call(uint64_t number, void (*told)(const char *, const char *, int)) {
    failing_call = number;
    tell_failure = told;
}

bool is_made_to_fail(const char *function) {
    if (++fallible_calls != failing_call)
        return false;
    if (tell_failure) {
        Place place = place_of(calling_place());
        tell_failure(function, place.file, place.line);
    }
    return true;
}

uint64_t sim_leak_mark(void) {
    return next_serial();
}

void sim_report_leaks(uint64_t mark) {
    report_leaks(mark, FINDING_LEAK);
}

void sim_missing_function(const char *name) {
    if (settings()->observer.library_called)
        settings()->observer.library_called(name);
    finding_unsupported(calling_place(), "the simulator lacks the function %s", name);
}
