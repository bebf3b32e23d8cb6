/* Streams and events. Work is already done when a call returns, so nothing here waits. An event
 * holds the host's clock: the time between two is the simulator's, and says nothing about a GPU. */
#include "runtime/runtime.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <time.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

struct CUstream_st {
    unsigned flags;
};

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

static cudaError_t status_of(const void *object, uint64_t kind) {
    bool is_default_stream = kind == STREAM && (uintptr_t)object <= 2;
    if (!is_default_stream && table_get(&objects, (uintptr_t)object) != kind)
        return noted(cudaErrorInvalidResourceHandle);
    return device_status();
}

static cudaError_t destroy(void *object, uint64_t kind) {
    if (table_get(&objects, (uintptr_t)object) != kind)
        return noted(cudaErrorInvalidResourceHandle);
    table_put(&objects, (uintptr_t)object, DESTROYED);
    free(object);
    return device_status();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned int flags) {
    *pStream = create(sizeof **pStream, STREAM);
    (*pStream)->flags = flags;
    return device_status();
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream) {
    return cudaStreamCreateWithFlags(pStream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned int flags, int priority) {
    return cudaStreamCreateWithFlags(pStream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    if (leastPriority)
        *leastPriority = 0;
    if (greatestPriority)
        *greatestPriority = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream, STREAM);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return status_of(stream, STREAM);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return status_of(stream, STREAM);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned int flags) {
    return status_of(event, EVENT);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) {
    cudaError_t status = status_of(stream, STREAM);
    if (status == cudaSuccess)
        fn(userData);
    return status;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned int flags) {
    callback(stream, device_status(), userData);
    return device_status();
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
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
    cudaError_t status = status_of(event, EVENT);
    if (status != cudaSuccess)
        return status;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    event->milliseconds = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
    event->is_recorded = true;
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return status_of(event, EVENT);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return status_of(event, EVENT);
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    if (status_of(start, EVENT) || status_of(end, EVENT))
        return cudaPeekAtLastError();
    if (!start->is_recorded || !end->is_recorded || !start->has_timing || !end->has_timing)
        return noted(cudaErrorInvalidResourceHandle);
    *ms = (float)(end->milliseconds - start->milliseconds);
    return cudaSuccess;
}

// NOLINTEND(misc-unused-parameters)
