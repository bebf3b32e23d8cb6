/* Streams and events. Work is already done when a call returns, so nothing here waits. An event
 * holds the host's clock: the time between two is the simulator's, and says nothing about a GPU. */
#include "runtime/runtime.h"

#include "base/alloc.h"
#include "machine/services.h"

#include <stdlib.h>
#include <time.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

struct CUstream_st {
    unsigned flags;
    int priority;
};

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5 };

struct CUevent_st {
    double milliseconds;
    bool is_recorded, has_timing;
};

/* Which pointers are live streams and events. */
enum { STREAM = 1, EVENT, DESTROYED };
static Table objects;

static void *create(size_t size, uint64_t kind) {
    void *object = must_calloc(1, size);
    table_put(&objects, (uintptr_t)object, kind);
    return object;
}

static bool is_default_stream(const void *stream) {
    return (uintptr_t)stream <= (uintptr_t)cudaStreamPerThread;
}

static cudaError_t status_of(const void *object, uint64_t kind) {
    if (table_get(&objects, (uintptr_t)object) != kind)
        return noted(cudaErrorInvalidResourceHandle);
    return device_status();
}

cudaError_t stream_status(cudaStream_t stream) {
    return is_default_stream(stream) ? device_status() : status_of(stream, STREAM);
}

static cudaError_t destroy(void *object, uint64_t kind) {
    if (table_get(&objects, (uintptr_t)object) != kind)
        return noted(cudaErrorInvalidResourceHandle);
    table_put(&objects, (uintptr_t)object, DESTROYED);
    free(object);
    return device_status();
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned int flags, int priority) {
    if (!pStream || flags > cudaStreamNonBlocking)
        return noted(cudaErrorInvalidValue);
    *pStream = create(sizeof **pStream, STREAM);
    (*pStream)->flags = flags;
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
    cudaError_t status = stream_status(hStream);
    *flags = status || is_default_stream(hStream) ? cudaStreamDefault : hStream->flags;
    return status;
}

cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int *priority) {
    cudaError_t status = stream_status(hStream);
    *priority = status || is_default_stream(hStream) ? LEAST_PRIORITY : hStream->priority;
    return status;
}

/* Libraries ask this; starting a capture is unsupported. */
cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    *pCaptureStatus = cudaStreamCaptureStatusNone;
    return stream_status(stream);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream, STREAM);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    device_output_flush();
    return stream_status(stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return stream_status(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned int flags) {
    cudaError_t status = stream_status(stream);
    return status ? status : status_of(event, EVENT);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
    if (!event || flags > (cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess))
        return noted(cudaErrorInvalidValue);
    *event = create(sizeof **event, EVENT);
    (*event)->has_timing = !(flags & cudaEventDisableTiming);
    return device_status();
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return destroy(event, EVENT);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    if (stream_status(stream) || status_of(event, EVENT))
        return cudaPeekAtLastError();
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    event->milliseconds = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    event->is_recorded = true;
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned int flags) {
    return cudaEventRecord(event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    device_output_flush();
    return status_of(event, EVENT);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return status_of(event, EVENT);
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    if (!ms)
        return noted(cudaErrorInvalidValue);
    if (status_of(start, EVENT) || status_of(end, EVENT))
        return cudaPeekAtLastError();
    if (!start->is_recorded || !end->is_recorded || !start->has_timing || !end->has_timing)
        return noted(cudaErrorInvalidResourceHandle);
    *ms = (float)(end->milliseconds - start->milliseconds);
    return cudaSuccess;
}

// NOLINTEND(misc-unused-parameters)
