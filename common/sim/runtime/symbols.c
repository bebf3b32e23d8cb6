/* The host's ways to a __device__ or __constant__ variable. */
#include "runtime/copies.h"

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
    if (!devPtr)
        return noted(cudaErrorInvalidValue);
    *devPtr = as_pointer(region->base);
    return device_status();
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    const Region *region = symbol_region(symbol, __func__);
    if (!region)
        return noted(cudaErrorInvalidSymbol);
    if (!size)
        return noted(cudaErrorInvalidValue);
    *size = region->size;
    return device_status();
}

static cudaError_t refuse_direction(const char *function) {
    if (finding_begin(FINDING_BAD_COPY, calling_place(), "%s is given the opposite direction",
                      function))
        finding_end("The variable is on the device; leave the direction out to get the right one.");
    return noted(cudaErrorInvalidMemcpyDirection);
}

static cudaError_t copy_to_symbol(const void *symbol, const void *source, size_t count,
                                  size_t offset, enum cudaMemcpyKind kind, Order order) {
    if (count == 0)
        return cudaSuccess;
    const Region *region = symbol_region(symbol, order.function);
    if (!region)
        return noted(cudaErrorInvalidSymbol);
    if (kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost)
        return refuse_direction(order.function);
    return copy(as_pointer(region->base + offset), count, source, count, (Extent){count, 1}, kind,
                order);
}

static cudaError_t copy_from_symbol(void *target, const void *symbol, size_t count, size_t offset,
                                    enum cudaMemcpyKind kind, Order order) {
    if (count == 0)
        return cudaSuccess;
    const Region *region = symbol_region(symbol, order.function);
    if (!region)
        return noted(cudaErrorInvalidSymbol);
    if (kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice)
        return refuse_direction(order.function);
    return copy(target, count, as_pointer(region->base + offset), count, (Extent){count, 1}, kind,
                order);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                               enum cudaMemcpyKind kind) {
    return copy_to_symbol(symbol, src, count, offset, kind, AT_ONCE);
}

cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                                 enum cudaMemcpyKind kind) {
    return copy_from_symbol(dst, symbol, count, offset, kind, AT_ONCE);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_to_symbol(symbol, src, count, offset, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_from_symbol(dst, symbol, count, offset, kind, IN_STREAM(stream));
}
