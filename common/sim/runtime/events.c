/* Events. The time between two is an estimate, from the timeline. */
#include "runtime/streams.h"

#include "machine/settings.h"
#include "timing/timeline.h"

#include <stdio.h>
#include <stdlib.h>

struct CUevent_st {
    Frontier moment;
    CapturedEvent captured;
    uint64_t serial; /* of its recording */
    bool is_recorded, has_timing, was_refused;
    Trace recorded;
};

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
    bool has_timing = !(flags & cudaEventDisableTiming);
    if (!event ||
        flags > (cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess) ||
        (flags & cudaEventInterprocess && has_timing))
        return noted(cudaErrorInvalidValue);
    *event = object_create(sizeof **event, OBJECT_EVENT);
    (*event)->has_timing = has_timing;
    return device_status();
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    if (!is_live(event, OBJECT_EVENT))
        return noted(cudaErrorInvalidResourceHandle);
    free(event->moment.tickets);
    object_destroy(event);
    return device_status();
}

/* The one flag of a record or a wait makes the event a node of its own in a graph. */
static cudaError_t flags_status(cudaStream_t stream, unsigned flags) {
    if (flags == cudaEventRecordExternal)
        uncaptured_queue(stream, "an external event");
    return noted(flags == 0                         ? cudaSuccess
                 : flags == cudaEventRecordExternal ? cudaErrorIllegalState
                                                    : cudaErrorInvalidValue);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned int flags) {
    if (submission_status(stream) || object_status(event, OBJECT_EVENT) ||
        flags_status(stream, flags))
        return cudaPeekAtLastError();
    stream = real_stream(stream);
    event->captured = stream->capture ? capture_record(stream) : (CapturedEvent){0};
    if (stream->capture)
        return cudaSuccess;
    if (event->has_timing)
        start_estimating();
    event->serial = next_serial();
    event->is_recorded = true;
    event->was_refused = false;
    event->recorded = trace_here();
    queue_record(stream->queue, &event->moment);
    timeline_mark(&event->moment);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned int flags) {
    if (submission_status(stream) || object_status(event, OBJECT_EVENT) ||
        flags_status(stream, flags))
        return cudaPeekAtLastError();
    stream = real_stream(stream);
    if (event->captured.capture || (stream->capture && event->is_recorded))
        return capture_wait(stream, event->captured);
    queue_wait(stream->queue, &event->moment);
    return cudaSuccess;
}

/* Whether the host may wait for an event, or ask about it. */
static cudaError_t waiting_status(cudaEvent_t event) {
    if (has_fault())
        sim_flush_output();
    cudaError_t status = object_status(event, OBJECT_EVENT);
    return !status && event->captured.capture ? refuse_captured_event(event->captured) : status;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    cudaError_t status = waiting_status(event);
    if (status == cudaSuccess)
        wait_for(&event->moment);
    return status;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    cudaError_t status = waiting_status(event);
    return status ? status : query(&event->moment, &event->was_refused);
}

static cudaError_t refuse_early_time(cudaEvent_t event) {
    if (finding_begin(FINDING_MISSING_SYNC, calling_place(),
                      "the host asks for the time of an event, and has not waited for it")) {
        finding_see("recorded at", trace_place(&event->recorded));
        finding_end("An event gets its time when its stream reaches it, and until then the call "
                    "fails: first call cudaEventSynchronize.");
    }
    wait_for(&event->moment); /* a second try succeeds */
    return cudaErrorNotReady;
}

/* The program will print the time as if it were measured. */
static void label_estimates(void) {
    static bool is_said;
    if (!is_said && !settings()->observer.finding)
        fprintf(stderr, "note: times from events are the simulator's estimates for an %s\n",
                sim_card()->title);
    is_said = true;
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    if (!ms)
        return noted(cudaErrorInvalidValue);
    if (waiting_status(start) || waiting_status(end))
        return cudaPeekAtLastError();
    if (!start->is_recorded || !end->is_recorded || !start->has_timing || !end->has_timing)
        return noted(cudaErrorInvalidResourceHandle);
    cudaEvent_t later = start->serial > end->serial ? start : end;
    if (has_pending(&later->moment))
        return refuse_early_time(later);
    *ms = (float)((end->moment.us - start->moment.us) / 1e3);
    label_estimates();
    return cudaSuccess;
}
