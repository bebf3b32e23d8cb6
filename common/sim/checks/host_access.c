#include "checks/host_access.h"

#include "base/alloc.h"
#include "checks/work.h"
#include "host/heap.h"
#include "machine/host.h"
#include "machine/settings.h"

#include <stdlib.h>
#include <unistd.h>

/* Bytes on the host that were copied from where nobody had written. */
typedef struct {
    uint64_t address, bytes;
    const Region *source;
    uint64_t source_offset;
    Trace copy;
} Unwritten;

enum { MAX_UNWRITTEN = 16 };

static Unwritten unwritten[MAX_UNWRITTEN];
static size_t unwritten_count;

static uint64_t page_start(uint64_t address) {
    return address - address % (uint64_t)getpagesize();
}

static uint64_t page_end(uint64_t address) {
    return round_up(address, (size_t)getpagesize());
}

/* A page that is shared with other objects cannot be guarded: the system may be writing there. */
static bool has_own_pages(uint64_t address) {
    const Region *region = region_near(address);
    return (region && (region->kind == REGION_MANAGED || region->kind == REGION_PINNED)) ||
           (!settings()->has_remote_host && heap_block_at(address).bytes > 0);
}

typedef struct {
    uint64_t first, end;
} Pages;

static Pages pages_of(const Claim *claim) {
    uint64_t base = claim->region->base, limit = base + claim->region->size;
    Pages pages = {page_start(base + claim->bytes.first), page_end(base + claim->bytes.end)};
    if (claim->region->kind == REGION_REGISTERED && !has_own_pages(base)) {
        pages.first = pages.first < base ? page_end(base) : pages.first;
        pages.end = pages.end > limit ? page_start(limit) : pages.end;
    }
    return pages;
}

static int compare_pages(const void *left, const void *right) {
    uint64_t a = ((const Pages *)left)->first, b = ((const Pages *)right)->first;
    return (a > b) - (a < b);
}

static bool bars_host(const Claim *claim) {
    return is_host_visible(claim->region) && claim->kind != CLAIM_POLL;
}

/* Each guard costs two system calls, so neighbours share one. */
static void guard_claims(const Claim *claims, size_t count, bool writes) {
    Pages spans[MAX_PENDING_CLAIMS];
    size_t span_count = 0;
    for (const Claim *claim = claims; claim < claims + count; claim++)
        if (bars_host(claim) && claim_writes(claim) == writes)
            spans[span_count++] = pages_of(claim);
    qsort(spans, span_count, sizeof *spans, compare_pages);
    for (size_t i = 0; i < span_count;) {
        Pages joined = spans[i++];
        for (; i < span_count && spans[i].first <= joined.end; i++)
            joined.end = spans[i].end > joined.end ? spans[i].end : joined.end;
        if (joined.first < joined.end)
            host_guard(as_pointer(joined.first), joined.end - joined.first, !writes);
    }
}

/* The memory may have been freed, or the device given it to write. */
static bool is_outdated(const Unwritten *run, const Claim *claims, size_t count) {
    const Region *region = region_near(run->address);
    for (const Claim *claim = claims; claim < claims + count; claim++)
        if (claim->region == region && claim->work->is_kernel && claim_writes(claim))
            return true;
    return region && region->is_freed;
}

void raise_guards(void) {
    size_t count = 0;
    const Claim *claims = pending_claims(&count);
    for (size_t i = unwritten_count; i-- > 0;)
        if (is_outdated(&unwritten[i], claims, count))
            unwritten[i] = unwritten[--unwritten_count];
    guard_claims(claims, count, false);
    guard_claims(claims, count, true); /* the stricter guards come last, and so prevail */
    for (const Unwritten *run = unwritten; run < unwritten + unwritten_count; run++)
        host_guard(as_pointer(page_start(run->address)),
                   page_end(run->address + run->bytes) - page_start(run->address), false);
}

static void report_early(const Claim *claim, uint64_t offset, HostAccess access,
                         const Trace *trace) {
    const char *verb = access == HOST_FREES ? "frees" : access == HOST_WRITES ? "writes" : "reads";
    if (!finding_begin(FINDING_MISSING_SYNC, trace_place(trace),
                       "the host %s bytes that %s, and has not waited for it", verb,
                       describe_claim(claim).text))
        return;
    finding_see("that was asked for at", trace_place(&claim->work->trace));
    finding_region(claim->region, claim->region->base + offset);
    finding_end("A launch or an asynchronous call returns before its work is done: first call "
                "cudaStreamSynchronize for that stream, or cudaDeviceSynchronize.");
}

static uint64_t first_claimed_byte(const Claim *claim, uint64_t address, uint64_t bytes) {
    uint64_t base = claim->region->base;
    if (!bars_host(claim) || !is_pending(claim->work->ticket) || address + bytes <= base)
        return NO_BYTE;
    ByteSet touched = {.first = address > base ? address - base : 0, .end = address + bytes - base};
    return first_common_byte(&claim->bytes, &touched);
}

static void check_claims(uint64_t address, uint64_t bytes, HostAccess access, const Trace *trace) {
    bool writes = access == HOST_WRITES || access == HOST_FREES;
    size_t count = 0;
    const Claim *claims = pending_claims(&count);
    /* To look at a kernel's flag is a way of waiting for it. */
    for (const Claim *claim = claims; claim < claims + count; claim++)
        if (claim->kind == CLAIM_ATOMIC && claim->work->signals_host &&
            first_claimed_byte(claim, address, bytes) != NO_BYTE)
            host_waits_for(queue_end(claim->work->ticket.queue));
    while (count-- > 0) {
        const Claim *claim = &claims[count];
        uint64_t offset = first_claimed_byte(claim, address, bytes);
        if (offset != NO_BYTE && (writes || claim_writes(claim))) {
            report_early(claim, offset, access, trace);
            host_waits_for(queue_end(claim->work->ticket.queue)); /* one report is enough */
        }
    }
}

void sim_hand_back(const void *array, size_t bytes) {
    size_t count = 0;
    const Claim *claims = pending_claims(&count);
    while (count-- > 0) {
        const Claim *claim = &claims[count];
        if (first_claimed_byte(claim, (uintptr_t)array, bytes) == NO_BYTE)
            continue;
        if (finding_begin(FINDING_MISSING_SYNC, trace_place(&claim->work->trace),
                          "%s the caller's array, and the function returns without waiting for it",
                          describe_claim(claim).text))
            finding_end("An asynchronous call returns before its work is done: before returning, "
                        "call cudaStreamSynchronize for each stream, or cudaDeviceSynchronize.");
        host_waits_for_all(); /* one report is enough */
    }
}

void check_pinned_free(const Region *region) {
    size_t count = 0;
    const Claim *claims = pending_claims(&count);
    for (const Claim *claim = claims; claim < claims + count; claim++) {
        if (claim->region != region ||
            !finding_begin(FINDING_DOUBTFUL_SYNC, calling_place(),
                           "the host frees pinned memory that %s, and has not waited for it",
                           describe_claim(claim).text))
            continue;
        finding_see("that was asked for at", trace_place(&claim->work->trace));
        finding_end(
            "A driver may wait here, but the manual does not promise it: synchronize first.");
    }
}

void forget_unwritten(uint64_t address, uint64_t bytes) {
    for (size_t i = unwritten_count; i-- > 0;)
        if (address < page_end(unwritten[i].address + unwritten[i].bytes) &&
            page_start(unwritten[i].address) < address + bytes)
            unwritten[i] = unwritten[--unwritten_count];
}

static bool is_still_garbage(uint64_t address) {
    uint8_t byte = 0;
    host_read(&byte, as_pointer(address), 1);
    return byte == GARBAGE_BYTE;
}

static void report_unwritten(const Unwritten *run, uint64_t address, const Trace *trace) {
    if (!finding_begin(
            FINDING_UNINITIALIZED_READ, trace_place(trace),
            "the host reads a value that was copied from where nothing had been written"))
        return;
    finding_see("it was copied at", trace_place(&run->copy));
    Region source = *run->source;
    source.freed = NULL; /* that it has been freed since is no part of the mistake */
    finding_region(&source, source.base + run->source_offset + address - run->address);
    finding_end("Usually the grid is too small for the data, or an index leaves some of it out.");
}

void check_host_access(uint64_t address, uint64_t bytes, HostAccess access, const Trace *trace) {
    check_claims(address, bytes, access, trace);
    bool ends_watch = access != HOST_READS;
    for (const Unwritten *run = unwritten; run < unwritten + unwritten_count && !ends_watch;
         run++) {
        ends_watch = address - run->address < run->bytes;
        if (ends_watch && is_still_garbage(address))
            report_unwritten(run, address, trace);
    }
    if (ends_watch)
        forget_unwritten(address, bytes);
}

/* Short runs may be the padding or the unset members of structs, which the host is free to move. */
static bool is_worth_watching(uint64_t longest, size_t run_count, uint64_t copied) {
    enum { LONG_RUN = 128, LARGE_COPY = 256 };
    return longest >= LONG_RUN || (run_count == 1 && (longest == copied || copied >= LARGE_COPY));
}

void note_download(uint64_t address, const Region *source, uint64_t offset, uint64_t bytes,
                   const Trace *trace) {
    if (settings()->has_remote_host && !host_is_remote()) /* a grader's own copy */
        return;
    const Tag *start = source->tags + offset, *end = start + bytes;
    Unwritten longest = {.source = source};
    size_t run_count = 0;
    for (const Tag *at = start; (at = memchr(at, TAG_UNWRITTEN, (size_t)(end - at))); run_count++) {
        uint64_t first = (uint64_t)(at - start);
        while (at < end && *at == TAG_UNWRITTEN)
            at++;
        if ((uint64_t)(at - start) - first > longest.bytes) {
            longest.bytes = (uint64_t)(at - start) - first;
            longest.address = address + first;
            longest.source_offset = offset + first;
        }
    }
    if (is_worth_watching(longest.bytes, run_count, bytes) && unwritten_count < MAX_UNWRITTEN &&
        has_own_pages(address)) {
        longest.copy = trace->depth ? *trace : trace_here();
        unwritten[unwritten_count++] = longest;
    }
}
