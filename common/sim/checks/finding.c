#include "checks/finding.h"

#include "base/colour.h"
#include "debug/debugger.h"
#include "machine/progress.h"
#include "machine/settings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const KIND_NAMES[] = {
    [FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [FINDING_MISALIGNED] = "misaligned",
    [FINDING_HOST_POINTER] = "host-pointer",
    [FINDING_DEVICE_POINTER] = "device-pointer",
    [FINDING_USE_AFTER_FREE] = "use-after-free",
    [FINDING_UNINITIALIZED_READ] = "uninitialized-read",
    [FINDING_SHARED_RACE] = "shared-race",
    [FINDING_GLOBAL_RACE] = "global-race",
    [FINDING_BARRIER_DIVERGENCE] = "barrier-divergence",
    [FINDING_WARP_MASK] = "warp-mask",
    [FINDING_DEADLOCK] = "deadlock",
    [FINDING_BAD_LAUNCH] = "bad-launch",
    [FINDING_BAD_COPY] = "bad-copy",
    [FINDING_LEAK] = "leak",
    [FINDING_MISSING_SYNC] = "missing-sync",
    [FINDING_STREAM_RACE] = "stream-race",
    [FINDING_UNSUPPORTED] = "unsupported",
    [FINDING_LEAK_AT_EXIT] = "leak",
    [FINDING_DOUBTFUL_SYNC] = "missing-sync",
    [FINDING_MEMORY_LIMIT] = "unsupported",
};

static Table known;
static size_t error_count;

/* The finding being written. */
static struct {
    FindingKind kind;
    PlaceId place;
    bool is_warning;
    char summary[400];
    FILE *stream;
    char *report;
    size_t length;
} open_finding;

static uint64_t key_of(FindingKind kind, PlaceId place) {
    return (uint64_t)place << 8 | kind;
}

bool finding_is_known(FindingKind kind, PlaceId place) {
    return table_get(&known, key_of(kind, place)) != 0;
}

void findings_forget(void) {
    table_clear(&known);
}

size_t error_finding_count(void) {
    return error_count;
}

static void quote_source(PlaceId id) {
    Place place = place_of(id);
    char *line = place_source_line(place);
    if (line)
        fprintf(open_finding.stream, "%7d | %s\n", place.line, line);
    free(line);
}

static bool begin(FindingKind kind, PlaceId id, const char *format, va_list arguments) {
    bool is_warning = kind == FINDING_LEAK_AT_EXIT || kind == FINDING_DOUBTFUL_SYNC ||
                      kind == FINDING_MEMORY_LIMIT;
    if (finding_is_known(kind, id) || (is_warning && settings()->observer.finding))
        return false;
    table_put(&known, key_of(kind, id), 1);
    error_count += !is_warning;
    open_finding.kind = kind;
    open_finding.is_warning = is_warning;
    open_finding.place = id;
    open_finding.stream = open_memstream(&open_finding.report, &open_finding.length);
    vsnprintf(open_finding.summary, sizeof open_finding.summary, format, arguments);
    Place place = place_of(id);
    fprintf(open_finding.stream, "%s:%d: %s: %s [%s]\n", place.file, place.line,
            is_warning ? "warning" : "error", open_finding.summary, KIND_NAMES[kind]);
    quote_source(id);
    return true;
}

bool finding_begin(FindingKind kind, PlaceId place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool is_new = begin(kind, place, format, arguments);
    va_end(arguments);
    return is_new;
}

void finding_detail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("  ", open_finding.stream);
    vfprintf(open_finding.stream, format, arguments);
    fputc('\n', open_finding.stream);
    va_end(arguments);
}

void finding_see(const char *label, PlaceId place) {
    finding_detail("%s %s:%d", label, place_of(place).file, place_of(place).line);
    if (place != open_finding.place)
        quote_source(place);
}

void finding_end(const char *cause) {
    finding_detail("%s", cause);
    finding_detail("explained in handouts/findings/%s.md", KIND_NAMES[open_finding.kind]);
    fclose(open_finding.stream);
    record_finding(KIND_NAMES[open_finding.kind], open_finding.place, open_finding.summary,
                   open_finding.report);
    Place place = place_of(open_finding.place);
    if (settings()->observer.finding) {
        settings()->observer.finding(&(SimFinding){KIND_NAMES[open_finding.kind], place.file,
                                                   place.line, open_finding.summary,
                                                   open_finding.report});
    } else {
        progress_erase();
        fflush(stdout);
        print_report(stderr, open_finding.report);
        if (!open_finding.is_warning)
            debugger_stop_at_finding();
    }
    free(open_finding.report);
}

void finding_unsupported(PlaceId place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    begin(FINDING_UNSUPPORTED, place, format, arguments);
    va_end(arguments);
    finding_end("This is the simulator's limit, not a mistake in the code: a GPU can run it.");
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static Phrase describe_index(uint64_t number, Dim shape) {
    Dim index = unflatten(number, shape);
    if (shape.z > 1)
        return phrase("(%u,%u,%u)", index.x, index.y, index.z);
    return shape.y > 1 ? phrase("(%u,%u)", index.x, index.y) : phrase("%u", index.x);
}

Phrase describe_thread(const Launch *launch, uint64_t block, unsigned thread) {
    return phrase("thread %s of block %s", describe_index(thread, launch->request.block).text,
                  describe_index(block, launch->request.grid).text);
}

void finding_thread(const Launch *launch, uint64_t block, unsigned thread) {
    record_culprit(block, thread);
    debugger_blame(block, thread);
    finding_detail("by %s, in kernel %s", describe_thread(launch, block, thread).text,
                   launch->request.name);
}

void finding_lane(const Cursor *cursor, unsigned lane) {
    finding_thread(cursor->launch, cursor->warp->block->number, thread_of(cursor->warp, lane));
}

Phrase describe_region(const Region *region) {
    static const char *const NOUNS[] = {
        [REGION_DEVICE] = "device allocation",
        [REGION_VARIABLE] = "device variable",
        [REGION_CONSTANT] = "constant variable",
        [REGION_HEAP] = "memory from a kernel's malloc",
        [REGION_MANAGED] = "managed memory",
        [REGION_PINNED] = "pinned memory",
        [REGION_REGISTERED] = "registered host memory",
        [REGION_HOST] = "host array",
        [REGION_SHARED] = "shared array",
        [REGION_STACK] = "local variable",
        [REGION_ARGUMENTS] = "kernel's arguments",
    };
    bool is_dynamic = region->base == SHARED_BASE + window_address(DYNAMIC_WINDOW);
    if (!region->name)
        return phrase("the %s", NOUNS[region->kind]);
    char *name = readable_name(region->name);
    Phrase result = phrase("%s%s '%s'", is_dynamic ? "dynamic " : "", NOUNS[region->kind], name);
    free(name);
    return result;
}

void finding_region(const Region *region, uint64_t address) {
    int64_t offset = (int64_t)(address - region->base);
    int64_t size = (int64_t)region->size;
    if (region->kind == REGION_STACK) {
        offset = local_parts(address).offset;
        size = local_parts(address).size;
    }
    finding_detail("at byte %" PRId64 " of %s, which has %" PRId64 " byte%s", offset,
                   describe_region(region).text, size, size == 1 ? "" : "s");
    if (region->created && !region->name)
        finding_see("allocated at", trace_place(region->created));
    if (region->freed)
        finding_see("freed at", trace_place(region->freed));
}

PlaceId calling_place(void) {
    Trace trace = trace_here();
    return trace_place(&trace);
}

PlaceId blamed_place(const Cursor *cursor) {
    PlaceId place = cursor_place(cursor);
    return place ? place : trace_place(&cursor->launch->request.trace);
}
