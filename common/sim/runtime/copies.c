/* Copying and filling memory. Every form is a rectangle of rows. */
#include "runtime/runtime.h"

#include "base/alloc.h"
#include "checks/counters.h"
#include "machine/host.h"
#include "machine/services.h"
#include "machine/settings.h"

#include <stdlib.h>

typedef struct {
    size_t width, height;
} Extent;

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
    return (End){find_span(pointer, spanned_bytes(pitch, extent), function, role),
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

static void copy_row(End to, End from, size_t row, size_t bytes) {
    size_t at = row * to.pitch, source = row * from.pitch;
    if (to.span.tags && from.span.tags) {
        memmove(to.span.bytes + at, from.span.bytes + source, bytes);
        memmove(to.span.tags + at, from.span.tags + source, bytes);
    } else if (to.span.tags) {
        host_upload(to.span.bytes + at, from.pointer + source, bytes);
        memset(to.span.tags + at, TAG_DEFINED, bytes);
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

static cudaError_t copy(void *target, size_t target_pitch, const void *source, size_t source_pitch,
                        Extent extent, enum cudaMemcpyKind kind, const char *function) {
    if (extent.width == 0 || extent.height == 0)
        return cudaSuccess;
    if (device_status())
        return device_status();
    if ((unsigned)kind > cudaMemcpyDefault)
        return noted(cudaErrorInvalidMemcpyDirection);
    if (extent.width > target_pitch || extent.width > source_pitch)
        return noted(extent.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue);
    if (is_made_to_fail(function))
        return noted(cudaErrorUnknown);
    End to = end_at(target, target_pitch, extent, function, "the destination");
    End from = end_at(source, source_pitch, extent, function, "the source");
    if (to.span.kind == SPAN_BAD || from.span.kind == SPAN_BAD ||
        !direction_fits(to, from, kind, function))
        return noted(cudaErrorInvalidValue);
    for (size_t row = 0; row < extent.height; row++)
        copy_row(to, from, row, extent.width);
    count_copy(to.span, from.span, extent.width * extent.height);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind) {
    device_output_flush();
    return copy(dst, count, src, count, (Extent){count, 1}, kind, __func__);
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    if (stream_status(stream))
        return stream_status(stream);
    return copy(dst, count, src, count, (Extent){count, 1}, kind, __func__);
}

cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return copy(dst, dpitch, src, spitch, (Extent){width, height}, kind, __func__);
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream) {
    if (stream_status(stream))
        return stream_status(stream);
    return copy(dst, dpitch, src, spitch, (Extent){width, height}, kind, __func__);
}

static const Region *symbol_region(const void *symbol, const char *function) {
    const Region *region = find_variable(symbol);
    if (!region && finding_begin(FINDING_BAD_COPY, calling_place(),
                                 "%s is given something that is no device variable", function))
        finding_end("Pass the __device__ or __constant__ variable itself, not its address or its "
                    "name in quotes.");
    return region;
}

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) {
    const Region *region = symbol_region(symbol, __func__);
    if (!region)
        return noted(cudaErrorInvalidSymbol);
    *devPtr = as_pointer(region->base);
    return device_status();
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    const Region *region = symbol_region(symbol, __func__);
    if (!region)
        return noted(cudaErrorInvalidSymbol);
    *size = region->size;
    return device_status();
}

static cudaError_t refuse_direction(const char *function) {
    if (finding_begin(FINDING_BAD_COPY, calling_place(), "%s is given the opposite direction",
                      function))
        finding_end("The variable is on the device; leave the direction out to get the right one.");
    return noted(cudaErrorInvalidMemcpyDirection);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                               enum cudaMemcpyKind kind) {
    if (count == 0)
        return cudaSuccess;
    const Region *region = symbol_region(symbol, __func__);
    if (!region)
        return noted(cudaErrorInvalidSymbol);
    if (kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost)
        return refuse_direction(__func__);
    return copy(as_pointer(region->base + offset), count, src, count, (Extent){count, 1}, kind,
                __func__);
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                                 enum cudaMemcpyKind kind) {
    if (count == 0)
        return cudaSuccess;
    const Region *region = symbol_region(symbol, __func__);
    if (!region)
        return noted(cudaErrorInvalidSymbol);
    if (kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice)
        return refuse_direction(__func__);
    return copy(dst, count, as_pointer(region->base + offset), count, (Extent){count, 1}, kind,
                __func__);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    if (stream_status(stream))
        return stream_status(stream);
    return cudaMemcpyToSymbol(symbol, src, count, offset, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    if (stream_status(stream))
        return stream_status(stream);
    return cudaMemcpyFromSymbol(dst, symbol, count, offset, kind);
}

static cudaError_t fill(void *target, size_t pitch, int value, Extent extent,
                        const char *function) {
    if (device_status() || extent.width == 0 || extent.height == 0)
        return device_status();
    const Region *region = region_near((uintptr_t)target);
    if (region && region->is_vast)
        return cudaSuccess;
    End to = end_at(target, pitch, extent, function, "the destination");
    Span span = to.span;
    if (span.kind == SPAN_HOST && finding_begin(FINDING_HOST_POINTER, calling_place(),
                                                "%s is given %s", function, side_name(to)))
        finding_end("It fills device memory: pass the pointer from cudaMalloc, not its address.");
    if (!span.bytes || (extent.width > pitch && extent.height > 1))
        return noted(cudaErrorInvalidValue);
    for (size_t row = 0; row < extent.height; row++) {
        if (!span.tags) {
            fill_host(to.pointer + row * pitch, value, extent.width);
            continue;
        }
        memset(span.bytes + row * pitch, value, extent.width);
        memset(span.tags + row * pitch, TAG_DEFINED, extent.width);
    }
    return cudaSuccess;
}

cudaError_t cudaMemset(void *devPtr, int value, size_t count) {
    return fill(devPtr, count, value, (Extent){count, 1}, __func__);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    if (stream_status(stream))
        return stream_status(stream);
    return fill(devPtr, count, value, (Extent){count, 1}, __func__);
}

cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
    return fill(devPtr, pitch, value, (Extent){width, height}, __func__);
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    if (stream_status(stream))
        return stream_status(stream);
    return fill(devPtr, pitch, value, (Extent){width, height}, __func__);
}
