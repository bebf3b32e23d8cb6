/* Streams. Work is done when it is submitted; checks/queues.h keeps the order that was promised. */
#include "runtime/streams.h"

#include "base/alloc.h"
#include "checks/work.h"
#include "host/hooks.h"

#include <stdlib.h>

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

/* link.sh defines this for a program that is compiled with a default stream for each thread. */
extern const char sim_has_thread_streams __attribute__((weak));

static Table objects;
static _Thread_local struct CUstream_st thread_stream;

void *object_create(size_t size, ObjectKind kind) {
    void *object = must_calloc(1, size);
    table_put(&objects, (uintptr_t)object, kind);
    return object;
}

void object_destroy(void *object) {
    table_put(&objects, (uintptr_t)object, UINT64_MAX);
    free(object);
}

bool is_live(const void *object, ObjectKind kind) {
    return table_get(&objects, (uintptr_t)object) == kind;
}

cudaError_t object_status(const void *object, ObjectKind kind) {
    return is_live(object, kind) ? device_status() : noted(cudaErrorInvalidResourceHandle);
}

void streams_restart(void) {
    work_restart();
    captures_restart();
    queues_restart();
    table_clear(&objects);
    thread_stream = (struct CUstream_st){0};
}

static bool is_default_stream(cudaStream_t stream) {
    return (uintptr_t)stream <= (uintptr_t)cudaStreamPerThread;
}

cudaError_t stream_status(cudaStream_t stream) {
    return is_default_stream(stream) ? device_status() : object_status(stream, OBJECT_STREAM);
}

cudaStream_t real_stream(cudaStream_t stream) {
    static struct CUstream_st legacy;
    if (!is_default_stream(stream))
        return stream;
    if (stream == cudaStreamLegacy || (!stream && !&sim_has_thread_streams)) {
        legacy.queue = legacy_queue();
        return &legacy;
    }
    if (!thread_stream.queue)
        thread_stream.queue = queue_create(true);
    return &thread_stream;
}

cudaError_t submit(cudaStream_t stream, Job *job, const void *details, size_t bytes) {
    cudaError_t status = submission_status(stream);
    if (status == cudaSuccess && real_stream(stream)->capture)
        capture_job(real_stream(stream), job, details, bytes);
    else if (status == cudaSuccess)
        job(details, real_stream(stream)->queue);
    return status;
}

bool is_capturing(cudaStream_t stream) {
    return (is_default_stream(stream) || is_live(stream, OBJECT_STREAM)) &&
           real_stream(stream)->capture;
}

Queue *uncaptured_queue(cudaStream_t stream, const char *function) {
    if (is_capturing(stream))
        finding_unsupported(calling_place(), "the simulator cannot capture %s in a graph",
                            function);
    bool exists = is_default_stream(stream) || is_live(stream, OBJECT_STREAM);
    return exists ? real_stream(stream)->queue : legacy_queue();
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned int flags, int priority) {
    if (!pStream || flags > cudaStreamNonBlocking)
        return noted(cudaErrorInvalidValue);
    *pStream = object_create(sizeof **pStream, OBJECT_STREAM);
    (*pStream)->flags = flags;
    (*pStream)->queue = queue_create(flags != cudaStreamNonBlocking);
    (*pStream)->priority = priority > LEAST_PRIORITY      ? LEAST_PRIORITY
                           : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                                          : priority;
    return device_status();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned int flags) {
    return cudaStreamCreateWithPriority(pStream, flags, LEAST_PRIORITY);
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream) {
    return cudaStreamCreateWithFlags(pStream, cudaStreamDefault);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    if (leastPriority)
        *leastPriority = LEAST_PRIORITY;
    if (greatestPriority)
        *greatestPriority = GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned int *flags) {
    if (!flags)
        return noted(cudaErrorInvalidValue);
    cudaError_t status = stream_status(hStream);
    if (status == cudaSuccess)
        *flags = real_stream(hStream)->flags;
    return status;
}

cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int *priority) {
    if (!priority)
        return noted(cudaErrorInvalidValue);
    cudaError_t status = stream_status(hStream);
    if (status == cudaSuccess)
        *priority = real_stream(hStream)->priority;
    return status;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    if (is_default_stream(stream) || !is_live(stream, OBJECT_STREAM))
        return noted(cudaErrorInvalidResourceHandle);
    uncaptured_queue(stream, __func__);
    object_destroy(stream);
    return device_status();
}

/* Whether the host may wait for a stream, or ask about it. */
static cudaError_t waiting_status(cudaStream_t stream) {
    if (is_capturing(stream))
        return spoil_capture(real_stream(stream)->capture, cudaErrorStreamCaptureUnsupported);
    if (has_fault())
        sim_flush_output();
    return submission_status(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    cudaError_t status = waiting_status(stream);
    status = status ? status : refuse_during_capture(false);
    if (status == cudaSuccess)
        wait_for(queue_end(real_stream(stream)->queue));
    return status;
}

/* The first answer is "not yet", so that a program which takes no notice of it is found out. */
cudaError_t query(const Frontier *moment, bool *was_refused) {
    *was_refused = !*was_refused && has_pending(moment);
    if (*was_refused)
        return cudaErrorNotReady;
    wait_for(moment);
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    if (waiting_status(stream))
        return cudaPeekAtLastError();
    stream = real_stream(stream);
    stream->was_refused |= !queue_is_busy(stream->queue); /* an idle stream says so at once */
    return query(queue_end(stream->queue), &stream->was_refused);
}

cudaError_t __cudaHostFunctionBegins(cudaStream_t stream, bool is_valid) {
    if (!is_valid)
        return noted(cudaErrorInvalidValue);
    cudaError_t status = submission_status(stream);
    if (status == cudaSuccess) {
        Queue *queue = uncaptured_queue(stream, "a host function");
        queue_append(queue);
        wait_for(queue_end(queue));
    }
    return status;
}
