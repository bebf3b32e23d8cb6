/* The host's waits for the device, and two mistakes of never waiting: a stopwatch that misses the
 * kernel, and a kernel's printf that is never shown. */
#include "runtime/runtime.h"

#include "checks/work.h"
#include "machine/services.h"
#include "timing/timeline.h"

/* For each host thread: its first launch since it last waited, if it had read the clock before. */
static _Thread_local bool has_read_clock, is_timing;
static _Thread_local Trace timed_launch;
static _Thread_local Ticket timed_ticket;

static bool has_unshown_output;
static Trace printing_launch;

void wait_for(const Frontier *moment) {
    work_end();
    timeline_host_waits(moment);
    if (moment)
        host_waits_for(moment);
    else
        host_waits_for_all();
    sim_flush_output();
    is_timing = false;
}

cudaError_t wait_for_device(void) {
    if (refuse_during_capture(true))
        return cudaPeekAtLastError();
    wait_for(NULL);
    return device_status();
}

void sim_flush_output(void) {
    device_output_flush();
    has_unshown_output = false;
}

void note_launch(Ticket ticket, const Trace *trace) {
    if (has_read_clock && !is_timing) {
        timed_launch = *trace;
        timed_ticket = ticket;
    }
    is_timing = has_read_clock;
    if (device_output_is_held() && !has_unshown_output)
        printing_launch = *trace;
    has_unshown_output = device_output_is_held();
}

static void report_stopwatch(void) {
    is_timing = false;
    if (!is_pending(timed_ticket) ||
        !finding_begin(FINDING_DOUBTFUL_SYNC, calling_place(),
                       "the host reads its clock, and has not waited for the kernel"))
        return;
    finding_see("launched at", trace_place(&timed_launch));
    finding_end("On a GPU this times only the launch: call cudaDeviceSynchronize first, or time "
                "with events.");
}

void note_clock_reading(void) {
    if (is_in_runtime())
        return;
    has_read_clock = true;
    if (is_timing)
        report_stopwatch();
}

void report_unshown_output(void) {
    if (!has_unshown_output)
        return;
    device_output_discard();
    if (finding_begin(FINDING_MISSING_SYNC, trace_place(&printing_launch),
                      "this kernel prints, but the program ends and has not waited for it"))
        finding_end("What a kernel prints appears only when the host waits: call "
                    "cudaDeviceSynchronize before the end.");
}
