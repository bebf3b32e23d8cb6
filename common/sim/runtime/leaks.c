/* Library handles, and the memory and handles that were never given back. */
#include "runtime/runtime.h"

#include "base/alloc.h"

#include <inttypes.h>

static Handle *handles;

Handle *handle_create(const char *noun) {
    Handle *handle = must_calloc(1, sizeof *handle);
    *handle =
        (Handle){.next = handles, .noun = noun, .serial = next_serial(), .created = trace_here()};
    return handles = handle;
}

Handle *handle_find(const void *pointer, const char *function) {
    Handle *handle = handles;
    while (handle && handle != pointer)
        handle = handle->next;
    if (!handle || !handle->is_destroyed)
        return handle;
    if (finding_begin(FINDING_USE_AFTER_FREE, calling_place(),
                      "%s is given a %s that was already destroyed", function, handle->noun)) {
        finding_see("created at", trace_place(&handle->created));
        finding_end("Destroy a handle once, after its last use.");
    }
    return NULL;
}

Queue *handle_queue(const Handle *handle, const char *function) {
    return uncaptured_queue(handle->stream ? handle->stream : cudaStreamLegacy, function);
}

typedef struct {
    uint64_t mark;
    FindingKind kind;
} LeakSearch;

static const char ADVICE[] = "Give back all that was taken, on every way out, early returns too.";

static void report_region(Region *region, void *context) {
    const LeakSearch *search = context;
    if (region->created && region->serial > search->mark &&
        finding_begin(search->kind, trace_place(region->created),
                      "%s of %" PRIu64 " bytes is never freed", describe_region(region).text,
                      region->size))
        finding_end(ADVICE);
}

void report_leaks(uint64_t mark, FindingKind kind) {
    regions_visit(report_region, &(LeakSearch){mark, kind});
    for (const Handle *handle = handles; handle; handle = handle->next)
        if (!handle->is_destroyed && handle->serial > mark &&
            finding_begin(kind, trace_place(&handle->created), "this %s is never destroyed",
                          handle->noun))
            finding_end(ADVICE);
}
