#include "timing/timeline.h"

#include "backend.h"
#include "checks/counters.h"
#include "machine/settings.h"

typedef enum { ENGINE_KERNELS, ENGINE_UPLOADS, ENGINE_DOWNLOADS, ENGINE_COUNT } Engine;

static double host_us, last_end_us, free_at_us[ENGINE_COUNT];
static bool in_graph;

void sim_set_estimating(SimEstimating estimating) {
    settings()->estimating = estimating;
}

void start_estimating(void) {
    if (!settings()->estimating)
        sim_set_estimating(SIM_ESTIMATES_ON);
}

double sim_timeline_us(void) {
    return fmax(host_us, last_end_us);
}

double backend_estimate_ms(void) {
    start_estimating();
    return sim_timeline_us() / 1e3;
}

const char *backend_card(void) {
    return sim_card()->title;
}

void timeline_set_in_graph(bool is_in_graph) {
    in_graph = is_in_graph;
    if (is_in_graph && settings()->estimating)
        host_us += sim_card()->call_us;
}

/* For the span that was just appended to the queue; see SimSpan. */
static uint64_t find_unordered(const Queue *queue) {
    enum { REMEMBERED = 64 };
    static Ticket recent[REMEMBERED];
    static uint64_t count;
    uint64_t bits = 0;
    for (uint64_t i = 0; i < REMEMBERED && i < count; i++)
        bits |= (uint64_t)!queue_follows(queue, recent[(count - 1 - i) % REMEMBERED]) << i;
    recent[count++ % REMEMBERED] = queue_latest(queue);
    return bits;
}

/* The work takes `us` alone, and keeps its engine from other work for `busy_us` of that. */
static void add_span(Queue *queue, SimSpan span, Engine engine, double us, double busy_us) {
    host_us += in_graph ? 0 : sim_card()->call_us;
    double ready_us = fmax(host_us, queue_end(queue)->us);
    free_at_us[engine] = fmax(free_at_us[engine], ready_us) + busy_us;
    span.end_us = fmax(ready_us + us, free_at_us[engine]);
    span.start_us = span.end_us - us;
    span.stream = queue_number(queue);
    span.is_from_graph = in_graph;
    span.unordered = find_unordered(queue);
    queue_ends_at(queue, span.end_us);
    last_end_us = fmax(last_end_us, span.end_us);
    if (settings()->profile_path)
        profile_add_span(&span);
    if (settings()->observer.scheduled)
        settings()->observer.scheduled(&span);
}

/* Kernels run side by side as far as the card has room for their blocks and their traffic. */
void timeline_add_kernel(Queue *queue, const char *name, const SimEstimate *estimate) {
    const double *needs = estimate->needs_us;
    double running_us = estimate->us - needs[SIM_LAUNCH];
    double used_sms =
        fmin(1, estimate->waves * estimate->blocks_per_sm / estimate->card->multiprocessors);
    double busy_us = fmax(running_us * fmin(1, estimate->waves), needs[SIM_DRAM]);
    for (SimResource resource = SIM_ISSUE; resource <= SIM_L2; resource++)
        busy_us = fmax(busy_us, needs[resource] * used_sms);
    add_span(queue, (SimSpan){SIM_SPAN_KERNEL, name, .bytes = estimate->dram_bytes}, ENGINE_KERNELS,
             estimate->us, busy_us);
}

void timeline_add_copy(Queue *queue, const char *name, SimSpanKind kind, double bytes,
                       bool is_pageable) {
    if (!settings()->estimating)
        return;
    const SimCard *card = sim_card();
    SimSpan span = {kind, name, .bytes = bytes};
    if (kind == SIM_SPAN_DEVICE_COPY || kind == SIM_SPAN_FILL) {
        double us = (kind == SIM_SPAN_FILL ? 1 : 2) * bytes / card->dram_gbs / 1e3;
        add_span(queue, span, ENGINE_KERNELS, card->launch_us + us, us);
        return;
    }
    double us = bytes / (is_pageable ? card->pageable_gbs : card->pinned_gbs) / 1e3;
    double asked_us = host_us;
    add_span(queue, span, kind == SIM_SPAN_UPLOAD ? ENGINE_UPLOADS : ENGINE_DOWNLOADS,
             fmax(0, card->copy_us - card->call_us) + us, us);
    if (is_pageable) /* the host itself moves the bytes, through a pinned buffer */
        host_us = fmax(host_us, asked_us + us);
}

static struct LibraryCall {
    Queue *queue; /* NULL between calls */
    const char *name;
    double bytes, computing_us;
} library;

void timeline_begin_library_call(Queue *queue, const char *name) {
    if (settings()->estimating && !library.queue)
        library = (struct LibraryCall){.queue = queue, .name = name};
}

void timeline_count_bytes(size_t bytes) {
    library.bytes += (double)bytes;
}

void timeline_count_flops(double flops, size_t element_bytes) {
    if (!library.queue)
        return;
    SimPeaks peaks = sim_peaks(sim_card());
    double peak = element_bytes == sizeof(double)  ? peaks.fp64
                  : element_bytes == sizeof(float) ? peaks.fp32
                                                   : peaks.tensor;
    library.computing_us += flops / peak / 1e3;
}

/* A step of a factorisation or a substitution takes about two trips to L2. */
void timeline_count_rows_in_turn(int64_t rows) {
    if (library.queue)
        library.computing_us += (double)rows * 2 * sim_card()->l2_latency / sim_card()->clock_mhz;
}

void timeline_end_call(void) {
    if (library.queue && library.bytes > 0) {
        double us = fmax(library.bytes / sim_card()->dram_gbs / 1e3, library.computing_us);
        add_span(library.queue, (SimSpan){SIM_SPAN_LIBRARY, library.name, .bytes = library.bytes},
                 ENGINE_KERNELS, sim_card()->launch_us + us, us);
    }
    library.queue = NULL;
}

void timeline_mark(Frontier *moment) {
    moment->us = fmax(moment->us, host_us);
}

void timeline_host_waits(const Frontier *moment) {
    timeline_end_call();
    host_us = moment ? fmax(host_us, moment->us) : sim_timeline_us();
}
