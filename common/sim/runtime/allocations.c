/* Device, managed and pinned memory. */
#include "runtime/runtime.h"

#include "base/alloc.h"
#include "checks/counters.h"
#include "checks/host_access.h"
#include "checks/work.h"
#include "machine/host.h"

#include <inttypes.h>

Trace *kept_trace(void) {
    Trace *trace = must_calloc(1, sizeof *trace);
    *trace = trace_here();
    return trace;
}

/* To allocate or free memory in a stream is as much as to write all of it there. */
static void claim_whole(const Region *region, Queue *queue, const char *function) {
    Trace trace = trace_here();
    work_begin(queue, function, WORK_ASYNC_CALL, &trace);
    work_claims(region, region->base, region->size, CLAIM_WRITE);
    work_end();
}

static cudaError_t refuse_size(size_t size, const char *function) {
    const uint64_t largest_card = (uint64_t)256 << 30;
    if (size <= largest_card &&
        finding_begin(FINDING_MEMORY_LIMIT, calling_place(),
                      "%s of %zu bytes fails: the simulator has %" PRIu64 " MiB, and %" PRIu64
                      " are in use",
                      function, size, memory_limit() >> 20, memory_in_use() >> 20)) {
        finding_end(phrase("A GPU may have more. Unless something leaks, try make run "
                           "MEMORY_MB=%zu or above.",
                           round_up(memory_in_use() + size, 1 << 30) >> 20)
                        .text);
    }
    return noted(cudaErrorMemoryAllocation);
}

static cudaError_t allocate_now(void **pointer, size_t size, RegionKind kind,
                                const char *function) {
    if (!pointer && finding_begin(FINDING_HOST_POINTER, calling_place(),
                                  "%s is given no place to store the address in", function))
        finding_end("It changes your pointer, so it needs the pointer's address: write &pointer.");
    if (device_status() || !pointer)
        return noted(pointer ? device_status() : cudaErrorInvalidValue);
    watch_host_accesses();
    *pointer = NULL;
    if (is_made_to_fail(function))
        return noted(cudaErrorMemoryAllocation);
    if (size == 0)
        return cudaSuccess;
    Region *region = region_create(kind, size, NULL);
    if (!region)
        return refuse_size(size, function);
    region->created = kept_trace();
    region->announced_at = host_address_of(pointer);
    tally()->allocations++;
    *pointer = as_pointer(region->base);
    return cudaSuccess;
}

static cudaError_t allocate(void **pointer, size_t size, RegionKind kind, const char *function) {
    cudaError_t status = refuse_during_capture(false);
    return status ? status : allocate_now(pointer, size, kind, function);
}

cudaError_t cudaMalloc(void **devPtr, size_t size) {
    return allocate(devPtr, size, REGION_DEVICE, __func__);
}

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream) {
    if (stream_status(hStream))
        return stream_status(hStream);
    Queue *queue = uncaptured_queue(hStream, __func__);
    cudaError_t status = allocate_now(devPtr, size, REGION_DEVICE, __func__);
    if (status == cudaSuccess && size > 0)
        claim_whole(region_near((uintptr_t)*devPtr), queue, __func__);
    return status;
}

cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
    enum { ROW_ALIGNMENT = 512 };
    if (!pitch || width > SIZE_MAX - ROW_ALIGNMENT)
        return noted(cudaErrorInvalidValue);
    size_t size = 0;
    *pitch = round_up(width, ROW_ALIGNMENT);
    if (__builtin_mul_overflow(*pitch, height, &size))
        return noted(cudaErrorMemoryAllocation);
    cudaError_t status = allocate(devPtr, size, REGION_DEVICE, __func__);
    Region *region = status == cudaSuccess ? region_near((uintptr_t)*devPtr) : NULL;
    if (region) {
        region->pitch = *pitch;
        region->row_bytes = width;
    }
    return status;
}

cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned int flags) {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return noted(cudaErrorInvalidValue);
    return allocate(devPtr, size, REGION_MANAGED, __func__);
}

cudaError_t cudaMallocHost(void **ptr, size_t size) {
    return allocate(ptr, size, REGION_PINNED, __func__);
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned int flags) {
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return noted(cudaErrorInvalidValue);
    return allocate(pHost, size, REGION_PINNED, __func__);
}

static void report_bad_free(const void *pointer, const Region *region, const char *function) {
    bool is_second = region && region->is_freed;
    bool is_inside = region && region->created && region->base != (uintptr_t)pointer;
    FindingKind kind = is_second                            ? FINDING_USE_AFTER_FREE
                       : is_inside                          ? FINDING_OUT_OF_BOUNDS
                       : region && !is_host_visible(region) ? FINDING_DEVICE_POINTER
                                                            : FINDING_HOST_POINTER;
    if (!finding_begin(kind, calling_place(), "%s is given %s", function,
                       is_second ? "memory that was already freed"
                                 : "a pointer that its allocator did not return"))
        return;
    if (region)
        finding_region(region, (uintptr_t)pointer);
    finding_end(
        "Free each allocation once, by its start, with the function that matches: cudaFree, "
        "cudaFreeHost or free.");
}

/* With no queue, the host first waits for the whole device. */
static cudaError_t release(void *pointer, bool pinned, Queue *queue, const char *function) {
    if (device_status() || !pointer)
        return device_status();
    if (!queue && refuse_during_capture(false))
        return cudaPeekAtLastError();
    Region *region = region_near((uintptr_t)pointer);
    if (!region || !region->created || region->is_freed || region->base != (uintptr_t)pointer ||
        (region->kind == REGION_PINNED) != pinned) {
        report_bad_free(pointer, region, function);
        return noted(cudaErrorInvalidValue);
    }
    if (queue && region->kind == REGION_MANAGED)
        return noted(cudaErrorNotSupported);
    if (pinned)
        check_pinned_free(region);
    if (queue)
        claim_whole(region, queue, function);
    else
        wait_for(NULL);
    region_free(region);
    region->freed = kept_trace();
    return cudaSuccess;
}

cudaError_t cudaFree(void *devPtr) {
    return release(devPtr, false, NULL, __func__);
}

cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream) {
    if (stream_status(hStream))
        return stream_status(hStream);
    return release(devPtr, false, uncaptured_queue(hStream, __func__), __func__);
}

cudaError_t cudaFreeHost(void *ptr) {
    return release(ptr, true, NULL, __func__);
}

typedef struct {
    uint64_t address, bytes;
    bool is_found;
} OverlapSearch;

static void find_registered(Region *region, void *context) {
    OverlapSearch *search = context;
    search->is_found |=
        region->kind == REGION_REGISTERED && region->base - search->address < search->bytes;
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned int flags) {
    const unsigned all_flags = cudaHostRegisterPortable | cudaHostRegisterMapped |
                               cudaHostRegisterIoMemory | cudaHostRegisterReadOnly;
    if (device_status())
        return device_status();
    const Region *known = region_near((uintptr_t)ptr);
    OverlapSearch search = {(uintptr_t)ptr, size, known && known->kind == REGION_REGISTERED};
    regions_visit(find_registered, &search);
    if (search.is_found)
        return noted(cudaErrorHostMemoryAlreadyRegistered);
    if (!ptr || size == 0 || flags > all_flags || (known && known->kind != REGION_HOST))
        return noted(cudaErrorInvalidValue);
    return region_create(REGION_REGISTERED, size, ptr) ? cudaSuccess
                                                       : noted(cudaErrorMemoryAllocation);
}

cudaError_t cudaHostUnregister(void *ptr) {
    Region *region = region_near((uintptr_t)ptr);
    if (!region || region->kind != REGION_REGISTERED)
        return noted(cudaErrorHostMemoryNotRegistered);
    if (region->base != (uintptr_t)ptr)
        return noted(cudaErrorInvalidValue);
    wait_for(NULL);
    region_free(region);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
    if (!attributes)
        return noted(cudaErrorInvalidValue);
    const Region *region = region_near((uintptr_t)ptr);
    void *pointer = as_pointer((uintptr_t)ptr);
    *attributes = (struct cudaPointerAttributes){
        .type = cudaMemoryTypeUnregistered, .device = cudaInvalidDeviceId, .hostPointer = pointer};
    if (!region || region->is_freed || region->kind == REGION_HOST)
        return cudaSuccess;
    attributes->type = !is_host_visible(region)         ? cudaMemoryTypeDevice
                       : region->kind == REGION_MANAGED ? cudaMemoryTypeManaged
                                                        : cudaMemoryTypeHost;
    attributes->device = 0;
    attributes->devicePointer = pointer;
    attributes->hostPointer = is_host_visible(region) ? pointer : NULL;
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned int flags) {
    struct cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, pHost);
    if (!pDevice || flags || attributes.type != cudaMemoryTypeHost)
        return noted(cudaErrorInvalidValue);
    *pDevice = attributes.devicePointer;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    if (total)
        *total = memory_limit();
    if (free)
        *free = memory_limit() - memory_in_use();
    return device_status();
}
