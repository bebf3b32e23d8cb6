/* Advice about managed memory. There is only one memory, so it is checked and changes nothing. */
#include "runtime/runtime.h"

static cudaError_t range_status(const void *pointer, size_t bytes, bool is_valid) {
    const Region *region = region_near((uintptr_t)pointer);
    is_valid &= region && region->kind == REGION_MANAGED && !region->is_freed &&
                region_holds(region, (uintptr_t)pointer, bytes);
    return is_valid ? device_status() : noted(cudaErrorInvalidValue);
}

/* Work in the legacy stream orders the blocking streams, even if it does nothing. */
static cudaError_t pass_through(cudaStream_t stream, const char *function) {
    cudaError_t status = stream_status(stream);
    if (status == cudaSuccess)
        queue_append(uncaptured_queue(stream, function));
    return status;
}

static cudaError_t processor_status(int device, cudaError_t if_absent) {
    if (device == 0 || device == cudaCpuDeviceId)
        return cudaSuccess;
    return noted(device == cudaInvalidDeviceId ? cudaErrorInvalidValue : if_absent);
}

static cudaError_t prefetch(const void *pointer, size_t bytes, int device, cudaStream_t stream) {
    if (range_status(pointer, bytes, bytes > 0) || processor_status(device, cudaErrorInvalidDevice))
        return cudaPeekAtLastError();
    return pass_through(stream, "cudaMemPrefetchAsync");
}

static cudaError_t advise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          int device) {
    bool is_known = advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy;
    bool names_processor = advice == cudaMemAdviseSetPreferredLocation ||
                           advice == cudaMemAdviseSetAccessedBy ||
                           advice == cudaMemAdviseUnsetAccessedBy;
    cudaError_t status = range_status(pointer, bytes, is_known && bytes > 0);
    return status || !names_processor ? status : processor_status(device, cudaErrorInvalidValue);
}

#if CUDART_VERSION >= 13000
static int processor_at(struct cudaMemLocation location) {
    if (location.type == cudaMemLocationTypeInvalid)
        return cudaInvalidDeviceId;
    return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, struct cudaMemLocation location,
                                 unsigned int flags, cudaStream_t stream) {
    return flags ? noted(cudaErrorInvalidValue)
                 : prefetch(devPtr, count, processor_at(location), stream);
}

cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    if (location.type == cudaMemLocationTypeInvalid)
        return noted(cudaErrorInvalidValue);
    return advise(devPtr, count, advice, processor_at(location));
}
#else
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                                 cudaStream_t stream) {
    return prefetch(devPtr, count, dstDevice, stream);
}

cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          int device) {
    return advise(devPtr, count, advice, device);
}
#endif

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t length,
                                     unsigned int flags) {
    const Region *region = region_near((uintptr_t)devPtr);
    bool is_whole = region && (length == 0 || length == region->size);
    bool is_known =
        flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle;
    if (range_status(devPtr, length, is_whole && is_known) || pass_through(stream, __func__))
        return cudaPeekAtLastError();
    bool is_legacy = uncaptured_queue(stream, __func__) == legacy_queue();
    return flags == cudaMemAttachSingle && is_legacy ? noted(cudaErrorInvalidValue) : cudaSuccess;
}
