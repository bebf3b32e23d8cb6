/* What the files of the runtime share. Work is done when it is asked for, in the order it is asked
 * for, which is one of the orders that streams allow. Host threads take turns: see threads.c. */
#ifndef SIM_RUNTIME_H
#define SIM_RUNTIME_H

#include "checks/finding.h"
#include "checks/queues.h"

#include <cuda_runtime_api.h>

/* Keeps a function out of the lock in threads.c. */
#define TAKES_NO_TURN __attribute__((no_instrument_function))

/* threads.c: whether this thread is within a call. */
TAKES_NO_TURN bool is_in_runtime(void);

/* errors.c */

/* Records a failure for cudaGetLastError(), and returns it. */
cudaError_t noted(cudaError_t status);

/* A kernel's fault. The launch itself succeeds; the next call that needs the device fails, and so
 * does every call after it. */
void defer_fault(cudaError_t status);
bool has_fault(void);

/* What a call that needs the device starts with. */
cudaError_t device_status(void);

/* As on a GPU, a reset does not get over a fault: only a new process does. */
void errors_device_reset(void);
void errors_restart(void);

/* streams.c: as device_status(), or an error if the stream is not a live one. */
cudaError_t stream_status(cudaStream_t stream);
void streams_restart(void);

/* Does a job now, or keeps a copy of its details if the stream is being captured. */
typedef void Job(const void *details, Queue *queue);
cudaError_t submit(cudaStream_t stream, Job *job, const void *details, size_t bytes);
bool is_capturing(cudaStream_t stream);

/* For work that is no Job, and so is unsupported in a capture. */
Queue *uncaptured_queue(cudaStream_t stream, const char *function);

/* graphs.c: for a call that a capture forbids unless its mode is relaxed, or even then. */
cudaError_t refuse_during_capture(bool in_any_mode);

/* waits.c: the host waits for a moment, or with NULL for everything. */
void wait_for(const Frontier *moment);
cudaError_t wait_for_device(void);
void note_launch(Ticket ticket, const Trace *trace);
TAKES_NO_TURN void note_clock_reading(void);
void report_unshown_output(void);

/* control.c: counts an allocation or a copy, and says whether a grader wants this one to fail. */
bool is_made_to_fail(const char *function);

/* modules.c */
typedef struct {
    const LoadedModule *loaded;
    const Function *function;
    char *name;
    Resources resources;
    bool has_shared_limit; /* the program has set max_dynamic_shared */
    uint64_t max_dynamic_shared;
} Kernel;

/* By the host's address for it; NULL if there is no such kernel or variable. */
Kernel *find_kernel(const void *host_function);
Region *find_variable(const void *host_variable);
void reset_modules(void);
void forget_modules(void);

/* allocations.c: the running call's, for a region to own. */
Trace *kept_trace(void);

/* spans.c: checks the `bytes` at `pointer` that a host call is about to use. */
typedef enum {
    SPAN_HOST,   /* ordinary host memory, whose bounds may be unknown */
    SPAN_MAPPED, /* pinned or managed: either side may use it */
    SPAN_DEVICE,
    SPAN_BAD, /* reported */
} SpanKind;

typedef struct {
    SpanKind kind;
    uint8_t *bytes; /* NULL for ordinary host memory; see machine/host.h */
    Tag *tags;      /* NULL unless on the device */
    Region *region;
} Span;

/* `role` names the argument in a report, as in "the source of cudaMemcpy". A vast array is refused
 * without one. */
Span find_span(const void *pointer, size_t bytes, const char *function, const char *role);

/* The same, but the caller prepares what it uses; see region_prepare(). */
Span locate_span(const void *pointer, size_t bytes, const char *function, const char *role);

/* host_arrays.c: false, and reported, if ordinary host memory is known to end sooner. */
bool fits_host_array(const void *pointer, size_t bytes, const char *function, const char *role);

/* leaks.c: things other than memory that a program must give back. */
typedef struct Handle {
    struct Handle *next;
    const char *noun;
    uint64_t serial;
    Trace created;
    bool is_destroyed;
    cudaStream_t stream;
    int pointer_mode, math_mode;
    void *state; /* whatever else its library keeps */
} Handle;

Handle *handle_create(const char *noun);

/* NULL, and reported if it was destroyed, unless `pointer` is a live handle. */
Handle *handle_find(const void *pointer, const char *function);

/* Where its library's work goes. */
Queue *handle_queue(const Handle *handle, const char *function);
void report_leaks(uint64_t mark, FindingKind kind);

/* process.c: from now on, a host access to device memory is a finding. */
void watch_host_accesses(void);

#endif
