/* What the simulator sees of a program besides its calls: its faults and its exit. */
#include "runtime/runtime.h"

#include "checks/counters.h"
#include "checks/host_access.h"
#include "host/hooks.h"
#include "machine/settings.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct sigaction earlier_handler;

static bool report_host_access(const void *pointer, const Trace *trace) {
    const Region *region = region_near((uintptr_t)pointer);
    if (!region || (is_host_visible(region) && !region->is_freed))
        return false;
    bool is_device = !is_host_visible(region);
    if (finding_begin(is_device ? FINDING_DEVICE_POINTER : FINDING_USE_AFTER_FREE,
                      trace_place(trace), "the host reads or writes %s",
                      is_device ? "device memory" : "memory that was already freed")) {
        finding_region(region, (uintptr_t)pointer);
        finding_end(is_device ? "Host code may pass a device pointer on but not follow it: use "
                                "cudaMemcpy, cudaMemset, cudaFree or a kernel."
                              : "Free a buffer only after its last use.");
    }
    return true;
}

void sim_host_faulted(const void *address, const Trace *trace) {
    report_host_access(address, trace);
}

void __cudaHostAccess(const void *address, size_t bytes, int access, const Trace *trace) {
    if (trace && trace->depth >= 0 && trace->depth <= TRACE_DEPTH)
        check_host_access((uintptr_t)address, bytes, (HostAccess)access, trace);
}

/* The fault is synchronous, so stdio is safe enough here. */
// NOLINTBEGIN(bugprone-signal-handler)
TAKES_NO_TURN static void on_bad_access(int signal, siginfo_t *info, void *context) {
    enum { MOST_STEPS = 16384 };
    if (!is_in_runtime() && guards_take_fault(info, context, MOST_STEPS))
        return;
    Trace trace = trace_interrupted(context);
    if (!report_host_access(info->si_addr, &trace)) {
        sigaction(signal, &earlier_handler, NULL); /* the access is tried again, and faults there */
        return;
    }
    fflush(NULL);
    _exit(EXIT_FAILURE);
}
// NOLINTEND(bugprone-signal-handler)

void watch_host_accesses(void) {
    static bool is_watching;
    if (is_watching || settings()->has_remote_host)
        return;
    is_watching = true;
    struct sigaction action = {.sa_sigaction = on_bad_access, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &earlier_handler);
}

/* A program with a finding has failed, whatever it thinks. An observer judges that for itself. */
static void at_exit(int status, void *context) {
    (void)context;
    if (settings()->observer.finding)
        return;
    if (status == 0 && !has_fault()) {
        report_unshown_output();
        report_leaks(0, FINDING_LEAK_AT_EXIT);
    }
    bool has_profile = profile_write();
    size_t count = error_finding_count();
    if (status != 0 || (count == 0 && has_profile))
        return;
    fflush(NULL);
    if (count > 0)
        fprintf(stderr, "The simulator found %zu mistake%s.\n", count, count == 1 ? "" : "s");
    _exit(EXIT_FAILURE);
}

/* Early, so that it runs after the program's own destructors have freed what they hold. */
__attribute__((constructor(101))) static void register_exit(void) {
    on_exit(at_exit, NULL);
}
