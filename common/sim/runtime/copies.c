/* Copying and filling memory. Every form is a rectangle of rows. */
#include "runtime/copies.h"

#include "base/alloc.h"
#include "checks/counters.h"
#include "checks/host_access.h"
#include "checks/work.h"
#include "machine/host.h"
#include "machine/settings.h"
#include "timing/timeline.h"

#include <stdlib.h>

static size_t spanned_bytes(size_t pitch, Extent extent) {
    size_t bytes = 0;
    bool overflows = __builtin_mul_overflow(pitch, extent.height - 1, &bytes) ||
                     __builtin_add_overflow(bytes, extent.width, &bytes);
    return overflows ? SIZE_MAX : bytes;
}

/* One end of a copy. */
typedef struct {
    Span span;
    uint8_t *pointer;
    size_t pitch;
} End;

static End end_at(const void *pointer, size_t pitch, Extent extent, const char *function,
                  const char *role) {
    return (End){locate_span(pointer, spanned_bytes(pitch, extent), function, role),
                 (uint8_t *)pointer, pitch};
}

static const char *side_name(End end) {
    return !end.pointer                   ? "a null pointer"
           : end.span.kind == SPAN_DEVICE ? "device memory"
                                          : "host memory";
}

static void find_announced(Region *region, void *context) {
    const void **pointer = context;
    if (*pointer && region->announced_at == *pointer)
        *pointer = NULL;
}

static bool holds_an_allocations_address(const void *pointer) {
    const void *sought = pointer;
    regions_visit(find_announced, &sought);
    return sought != pointer;
}

/* As on a GPU, only a side that is said to be the device's and is not is refused. */
static bool direction_fits(End to, End from, enum cudaMemcpyKind kind, const char *function) {
    static const char *const KINDS[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                        "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice",
                                        "cudaMemcpyDefault"};
    bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    if (to.pointer && from.pointer && !(to_device && to.span.kind == SPAN_HOST) &&
        !(from_device && from.span.kind == SPAN_HOST))
        return true;
    if (finding_begin(FINDING_BAD_COPY, calling_place(),
                      "%s with %s is asked to copy from %s to %s", function, KINDS[kind],
                      side_name(from), side_name(to)))
        finding_end(holds_an_allocations_address(to_device ? to.pointer : from.pointer)
                        ? "This is where cudaMalloc stored the device's address. cudaMalloc takes "
                          "&pointer, and a copy takes the pointer itself, without &."
                        : "The destination comes first, then the source, and the direction must "
                          "match them both.");
    return false;
}

static void copy_between_hosts(uint8_t *to, const uint8_t *from, size_t bytes) {
    uint8_t piece[1 << 16];
    for (size_t done = 0; done < bytes; done += sizeof piece) {
        size_t length = bytes - done < sizeof piece ? bytes - done : sizeof piece;
        host_read(piece, from + done, length);
        host_write(to + done, piece, length);
    }
}

static void fill_host(uint8_t *to, int value, size_t bytes) {
    uint8_t *values = memset(must_calloc(bytes, 1), value, bytes);
    host_write(to, values, bytes);
    free(values);
}

static uint64_t offset_of(End end, size_t row) {
    return (uintptr_t)end.pointer - end.span.region->base + row * end.pitch;
}

static void copy_row(End to, End from, size_t row, size_t bytes) {
    size_t at = row * to.pitch, source = row * from.pitch;
    if (from.span.tags)
        region_prepare(from.span.region, offset_of(from, row), bytes);
    if (to.span.tags && from.span.tags) {
        region_prepare(to.span.region, offset_of(to, row), bytes);
        memmove(to.span.bytes + at, from.span.bytes + source, bytes);
        if (only_estimates())
            region_define(to.span.region, offset_of(to, row), bytes);
        else
            memmove(to.span.tags + at, from.span.tags + source, bytes);
    } else if (to.span.tags) {
        region_define(to.span.region, offset_of(to, row), bytes);
        host_upload(to.span.bytes + at, from.pointer + source, bytes);
    } else if (!from.span.tags) {
        copy_between_hosts(to.pointer + at, from.pointer + source, bytes);
    } else if (settings()->spoils_downloads) {
        fill_host(to.pointer + at, GARBAGE_BYTE, bytes);
        settings()->spoilt_downloads += row == 0;
    } else {
        host_download(to.pointer + at, from.span.bytes + source, bytes);
    }
}

static void count_copy(Span to, Span from, size_t bytes) {
    tally()->copies++;
    if (to.kind == SPAN_DEVICE && from.kind != SPAN_DEVICE)
        tally()->bytes_to_device += bytes;
    if (from.kind == SPAN_DEVICE && to.kind != SPAN_DEVICE)
        tally()->bytes_to_host += bytes;
}

typedef struct {
    Order order;
    void *target;
    const void *source; /* of a copy */
    int value;          /* of a fill */
    size_t target_pitch, source_pitch;
    Extent extent;
    Trace trace;
} Transfer;

static End target_of(const Transfer *transfer) {
    return end_at(transfer->target, transfer->target_pitch, transfer->extent,
                  transfer->order.function, "the destination");
}

static End source_of(const Transfer *transfer) {
    return end_at(transfer->source, transfer->source_pitch, transfer->extent,
                  transfer->order.function, "the source");
}

static void begin_transfer(const Transfer *transfer, Queue *queue) {
    work_begin(queue, transfer->order.function,
               transfer->order.is_async ? WORK_ASYNC_CALL : WORK_CALL, &transfer->trace);
}

static void claim_rows(End end, Extent extent, ClaimKind kind) {
    for (size_t row = 0; row < extent.height && !only_estimates(); row++)
        work_claims(end.span.region, (uintptr_t)end.pointer + row * end.pitch, extent.width, kind);
    if (kind == CLAIM_WRITE && !end.span.tags)
        forget_unwritten((uintptr_t)end.pointer, spanned_bytes(end.pitch, extent));
}

static bool is_pinned(End end) {
    return end.span.kind == SPAN_MAPPED && end.span.region->kind != REGION_MANAGED;
}

static bool is_on_host(End end) {
    return end.span.kind == SPAN_HOST || is_pinned(end);
}

/* Whether the call returns only when the copy is done. */
static bool copy_blocks(Order order, End to, End from) {
    if (!order.is_async)
        return to.span.kind != SPAN_DEVICE || from.span.kind != SPAN_DEVICE;
    return to.span.kind == SPAN_HOST || (is_on_host(to) && is_on_host(from));
}

static void time_copy(const Transfer *transfer, Queue *queue, End to, End from) {
    if (is_on_host(to) && is_on_host(from))
        return;
    SimSpanKind kind = is_on_host(from) ? SIM_SPAN_UPLOAD
                       : is_on_host(to) ? SIM_SPAN_DOWNLOAD
                                        : SIM_SPAN_DEVICE_COPY;
    timeline_add_copy(queue, transfer->order.function, kind,
                      (double)(transfer->extent.width * transfer->extent.height),
                      to.span.kind == SPAN_HOST || from.span.kind == SPAN_HOST);
}

static void run_copy(const void *details, Queue *queue) {
    const Transfer *transfer = details;
    Extent extent = transfer->extent;
    End to = target_of(transfer), from = source_of(transfer);
    if (to.span.kind == SPAN_BAD || from.span.kind == SPAN_BAD) /* freed since it was captured */
        return;
    begin_transfer(transfer, queue);
    claim_rows(from, extent, CLAIM_READ);
    claim_rows(to, extent, CLAIM_WRITE);
    work_end();
    for (size_t row = 0; row < extent.height; row++)
        copy_row(to, from, row, extent.width);
    if (from.span.tags && !to.span.tags && extent.height == 1)
        note_download((uintptr_t)to.pointer, from.span.region, offset_of(from, 0), extent.width,
                      &transfer->trace);
    count_copy(to.span, from.span, extent.width * extent.height);
    time_copy(transfer, queue, to, from);
    if (copy_blocks(transfer->order, to, from))
        wait_for(queue_end(queue));
}

static bool is_long_enough(End end, Extent extent, const char *function, const char *role) {
    return end.span.kind != SPAN_HOST ||
           fits_host_array(end.pointer, spanned_bytes(end.pitch, extent), function, role);
}

static bool is_kernels_own(End end, const char *function) {
    if (!end.span.region || end.span.region->kind != REGION_HEAP)
        return false;
    if (finding_begin(FINDING_BAD_COPY, calling_place(),
                      "%s is given memory from a kernel's malloc", function))
        finding_end("Only kernels may use that: have one copy it to memory from cudaMalloc.");
    return true;
}

static void note_partial_fill(End to, Extent extent) {
    enum { WIDEST_ELEMENT = 64 };
    Region *region = to.span.region;
    if (!to.span.tags || region->filled_in_part || extent.height > 1 || offset_of(to, 0) > 0 ||
        extent.width >= region->size || region->size % extent.width != 0 ||
        region->size / extent.width > WIDEST_ELEMENT)
        return;
    region->filled_in_part = kept_trace();
    region->part_bytes = extent.width;
}

cudaError_t copy(void *target, size_t target_pitch, const void *source, size_t source_pitch,
                 Extent extent, enum cudaMemcpyKind kind, Order order) {
    if (order.is_async && stream_status(order.stream))
        return cudaPeekAtLastError();
    if (has_fault() && !order.is_async)
        sim_flush_output();
    if (extent.width == 0 || extent.height == 0) {
        /* A GPU does not wait here, but code that relies on it is right at every other size. */
        if (!order.is_async)
            wait_for(queue_end(legacy_queue()));
        return cudaSuccess;
    }
    if (device_status())
        return device_status();
    if ((unsigned)kind > cudaMemcpyDefault)
        return noted(cudaErrorInvalidMemcpyDirection);
    if (extent.width > target_pitch || extent.width > source_pitch)
        return noted(extent.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue);
    if (is_made_to_fail(order.function))
        return noted(cudaErrorUnknown);
    Transfer transfer = {order, target, source, 0, target_pitch, source_pitch, .extent = extent};
    End to = target_of(&transfer), from = source_of(&transfer);
    if (to.span.kind == SPAN_BAD || from.span.kind == SPAN_BAD ||
        !direction_fits(to, from, kind, order.function) || is_kernels_own(to, order.function) ||
        is_kernels_own(from, order.function) ||
        !is_long_enough(to, extent, order.function, "the destination") ||
        !is_long_enough(from, extent, order.function, "the source"))
        return noted(cudaErrorInvalidValue);
    note_partial_fill(to, extent);
    if (!copy_blocks(order, to, from) || is_capturing(order.stream))
        transfer.trace = trace_here(); /* which takes longer than a small copy */
    return submit(order.stream, run_copy, &transfer, sizeof transfer);
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind) {
    return copy(dst, count, src, count, (Extent){count, 1}, kind, AT_ONCE);
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return copy(dst, count, src, count, (Extent){count, 1}, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return copy(dst, dpitch, src, spitch, (Extent){width, height}, kind, AT_ONCE);
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return copy(dst, dpitch, src, spitch, (Extent){width, height}, kind, IN_STREAM(stream));
}

static void run_fill(const void *details, Queue *queue) {
    const Transfer *transfer = details;
    Extent extent = transfer->extent;
    End to = target_of(transfer);
    if (!to.span.bytes) /* freed since it was captured */
        return;
    begin_transfer(transfer, queue);
    claim_rows(to, extent, CLAIM_WRITE);
    work_end();
    for (size_t row = 0; row < extent.height; row++) {
        if (!to.span.tags) {
            fill_host(to.pointer + row * to.pitch, transfer->value, extent.width);
            continue;
        }
        region_define(to.span.region, offset_of(to, row), extent.width);
        if (only_estimates() && transfer->value == 0)
            shadow_clear(to.span.region->bytes, to.span.region->size, offset_of(to, row),
                         extent.width);
        else
            memset(to.span.bytes + row * to.pitch, transfer->value, extent.width);
    }
    timeline_add_copy(queue, transfer->order.function, SIM_SPAN_FILL,
                      (double)(extent.width * extent.height), false);
    if (!transfer->order.is_async && to.span.kind == SPAN_MAPPED)
        wait_for(queue_end(queue));
}

cudaError_t fill(void *target, size_t pitch, int value, Extent extent, Order order) {
    cudaError_t status = stream_status(order.stream);
    const Region *region = region_near((uintptr_t)target);
    if (status || extent.width == 0 || extent.height == 0 || (region && region->is_vast))
        return status;
    Transfer transfer = {order, target, NULL, value, pitch, 0, extent, trace_here()};
    End to = target_of(&transfer);
    if (to.span.kind == SPAN_HOST && finding_begin(FINDING_HOST_POINTER, calling_place(),
                                                   "%s is given %s", order.function, side_name(to)))
        finding_end("It fills device memory: pass the pointer from cudaMalloc, not its address.");
    if (!to.span.bytes || (extent.width > pitch && extent.height > 1) ||
        is_kernels_own(to, order.function))
        return noted(cudaErrorInvalidValue);
    note_partial_fill(to, extent);
    return submit(order.stream, run_fill, &transfer, sizeof transfer);
}

cudaError_t cudaMemset(void *devPtr, int value, size_t count) {
    return fill(devPtr, count, value, (Extent){count, 1}, AT_ONCE);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    return fill(devPtr, count, value, (Extent){count, 1}, IN_STREAM(stream));
}

cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
    return fill(devPtr, pitch, value, (Extent){width, height}, AT_ONCE);
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return fill(devPtr, pitch, value, (Extent){width, height}, IN_STREAM(stream));
}
