/* The memory that a host call is given: whose it is, and whether there is enough of it. */
#include "runtime/runtime.h"

static void report_unusable(const Region *region, uint64_t address, size_t bytes,
                            const char *function, const char *role) {
    bool begun = region->is_freed
                     ? finding_begin(FINDING_USE_AFTER_FREE, calling_place(),
                                     "%s of %s was already freed", role, function)
                     : finding_begin(FINDING_OUT_OF_BOUNDS, calling_place(),
                                     "%s of %s is too small for the %zu bytes that the call needs",
                                     role, function, bytes);
    if (!begun)
        return;
    finding_region(region, address);
    finding_end(region->is_freed ? "Free a buffer only after the last kernel and copy that use it."
                                 : "Usually a size is in elements where bytes are meant, or uses "
                                   "the wrong sizeof.");
}

Span locate_span(const void *pointer, size_t bytes, const char *function, const char *role) {
    uint64_t address = (uintptr_t)pointer;
    Region *region = region_near(address);
    if (!region)
        return (Span){.kind = SPAN_HOST};
    if (region->is_freed || !region_holds(region, address, bytes)) {
        report_unusable(region, address, bytes, function, role);
        return (Span){.kind = SPAN_BAD};
    }
    if (region->is_vast || region->kind == REGION_HOST)
        return (Span){.kind = region->is_vast ? SPAN_BAD : SPAN_HOST};
    uint64_t offset = address - region->base;
    if (is_host_visible(region))
        return (Span){SPAN_MAPPED, region->bytes + offset, NULL, region};
    return (Span){SPAN_DEVICE, region->bytes + offset, region->tags + offset, region};
}

Span find_span(const void *pointer, size_t bytes, const char *function, const char *role) {
    Span span = locate_span(pointer, bytes, function, role);
    if (span.region)
        region_prepare(span.region, (uintptr_t)pointer - span.region->base, bytes);
    return span;
}
