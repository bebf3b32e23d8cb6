#include "machine/memory.h"

#include "base/alloc.h"
#include "machine/host.h"
#include "machine/settings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    DEVICE_MARGIN = 2 << 20, /* unused addresses on either side of an allocation */
    HOST_MARGIN = 65536,     /* a whole page on any machine */
    HUGE_PAGE = 2 << 20,
};

static Region **device_regions; /* in order of address */
static size_t device_count;
static Region **host_regions;
static size_t host_count;
static uint64_t next_address = DEVICE_BASE;
static uint64_t in_use;

uint64_t memory_limit(void) {
    return only_estimates() ? (uint64_t)64 << 30 : settings()->memory_limit;
}

uint64_t memory_in_use(void) {
    return in_use;
}

uint64_t next_serial(void) {
    static uint64_t serial;
    return ++serial;
}

void *shadow_alloc(size_t bytes) {
    if (bytes < HUGE_PAGE)
        return must_calloc(bytes, 1);
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return must_calloc(SIZE_MAX, 1);
    if (!only_estimates()) /* a sample touches little of each page */
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void shadow_free(void *memory, size_t bytes) {
    if (bytes < HUGE_PAGE)
        free(memory);
    else if (memory)
        munmap(memory, bytes);
}

void shadow_clear(uint8_t *memory, size_t size, size_t offset, size_t bytes) {
    size_t first = round_up(offset, HUGE_PAGE), end = (offset + bytes) / HUGE_PAGE * HUGE_PAGE;
    if (size < HUGE_PAGE || first >= end ||
        mmap(memory + first, end - first, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED) {
        memset(memory + offset, 0, bytes);
        return;
    }
    memset(memory + offset, 0, first - offset);
    memset(memory + end, 0, offset + bytes - end);
}

size_t region_history_bytes(const Region *region) {
    return (region->size / 4 + 2) * HISTORY_BYTES_PER_WORD;
}

void region_forget_history(Region *region) {
    shadow_free(region->history, region_history_bytes(region));
    free(region->queued_rows);
    region->history = NULL;
    region->queued_rows = NULL;
    region->queued_row_count = 0;
    region->last_write = region->last_atomic_write = region->last_read_or_atomic = 0;
}

static bool counts_towards_limit(RegionKind kind) {
    return kind <= REGION_MANAGED;
}

static bool owns_host_memory(const Region *region) {
    return region->kind == REGION_MANAGED || region->kind == REGION_PINNED;
}

static void fill_with_garbage(Region *region, uint64_t offset) {
    size_t bytes = region->size - offset < CHUNK_BYTES ? region->size - offset : CHUNK_BYTES;
    memset(region->bytes + offset, GARBAGE_BYTE, bytes);
    memset(region->tags + offset, TAG_UNWRITTEN, bytes);
}

static bool is_blank(const Region *region, uint64_t chunk) {
    return region->blank_chunks && region->blank_chunks[chunk];
}

static void take_into_use(Region *region, uint64_t chunk) {
    region->blank_chunks[chunk] = false;
    if (--region->blank_count == 0) {
        free(region->blank_chunks);
        region->blank_chunks = NULL;
    }
}

void region_fill_chunks(Region *region, uint64_t offset, uint64_t bytes) {
    for (uint64_t chunk = offset / CHUNK_BYTES; chunk * CHUNK_BYTES < offset + bytes; chunk++) {
        if (is_blank(region, chunk)) {
            fill_with_garbage(region, chunk * CHUNK_BYTES);
            take_into_use(region, chunk);
        }
    }
}

/* A blank chunk's tags already say "defined": if it is all written, their pages stay untouched. */
void region_define(Region *region, uint64_t offset, uint64_t bytes) {
    if (only_estimates()) { /* nothing is blank then, and most pages are never touched */
        shadow_clear(region->tags, region->size, offset, bytes);
        return;
    }
    for (uint64_t end = offset + bytes, piece = 0; offset < end; offset += piece) {
        piece = CHUNK_BYTES - offset % CHUNK_BYTES;
        piece = piece < end - offset ? piece : end - offset;
        if (piece == CHUNK_BYTES && is_blank(region, offset / CHUNK_BYTES)) {
            take_into_use(region, offset / CHUNK_BYTES);
        } else {
            region_prepare(region, offset, piece);
            memset(region->tags + offset, TAG_DEFINED, piece);
        }
    }
}

static void place_on_device(Region *region) {
    region->base = next_address + DEVICE_MARGIN;
    next_address = region->base + round_up(region->size, DEVICE_MARGIN) + DEVICE_MARGIN;
    region->bytes = shadow_alloc(region->size);
    bool holds_garbage =
        (region->kind == REGION_DEVICE || region->kind == REGION_HEAP) && !only_estimates();
    if (holds_garbage && region->size <= CHUNK_BYTES) {
        fill_with_garbage(region, 0);
    } else if (holds_garbage) {
        region->blank_count = round_up(region->size, CHUNK_BYTES) / CHUNK_BYTES;
        region->blank_chunks = must_calloc(region->blank_count + 1, sizeof(bool));
        memset(region->blank_chunks, true, region->blank_count);
    }
    *APPEND(device_regions, device_count) = region;
}

static void place_on_host(Region *region, uint8_t *host) {
    if (owns_host_memory(region))
        host = host_map(region->size + 2 * (size_t)HOST_MARGIN) + HOST_MARGIN;
    /* What a grader pins is its task's memory. */
    region->is_remote =
        host_is_remote() || (settings()->has_remote_host && region->kind == REGION_REGISTERED);
    bool needs_mirror = region->is_remote && region->kind == REGION_REGISTERED;
    region->bytes = needs_mirror ? shadow_alloc(region->size) : host;
    region->base = (uintptr_t)host;
    *APPEND(host_regions, host_count) = region;
}

Region *region_create(RegionKind kind, uint64_t size, void *host) {
    uint64_t room = memory_limit() - (counts_towards_limit(kind) ? in_use : 0);
    if (size > room && settings()->may_ask_for_sample && counts_towards_limit(kind))
        ask_for_sample();
    if (size > room || next_address + size >= DEVICE_END - 4 * (uint64_t)DEVICE_MARGIN)
        return NULL;
    in_use += counts_towards_limit(kind) ? size : 0;
    Region *region = must_calloc(1, sizeof *region);
    *region = (Region){.size = size, .kind = kind, .serial = next_serial()};
    region->tags = shadow_alloc(size);
    if (is_host_visible(region))
        place_on_host(region, host);
    else
        place_on_device(region);
    return region;
}

void region_make_vast(Region *region, uint64_t size) {
    enum { MODEST_BYTE = 0x3F }; /* an ordinary number in any type */
    region_define(region, 0, region->size);
    memset(region->bytes, MODEST_BYTE, region->size);
    region->is_vast = true;
    region->size = size;
    next_address += round_up(size, DEVICE_MARGIN);
}

void region_free(Region *region) {
    uint64_t held = region->is_vast ? VAST_PERIOD : region->size;
    in_use -= counts_towards_limit(region->kind) ? held : 0;
    region_forget_history(region);
    shadow_free(region->tags, held);
    if (owns_host_memory(region))
        host_forbid(region->bytes, held);
    else if ((uintptr_t)region->bytes != region->base)
        shadow_free(region->bytes, held);
    free(region->blank_chunks);
    region->blank_chunks = NULL;
    region->bytes = region->tags = NULL;
    region->is_freed = true;
    region->is_borrowed = false;
}

static void forget_regions(Region **regions, size_t *count) {
    while (*count > 0) {
        Region *region = regions[--*count];
        if (!region->is_freed)
            region_free(region);
        free(region->created);
        free(region->freed);
        free(region->filled_in_part);
        free(region);
    }
}

void memory_restart(void) {
    forget_regions(device_regions, &device_count);
    forget_regions(host_regions, &host_count);
    next_address = DEVICE_BASE;
}

static Region *device_region_near(uint64_t address) {
    size_t low = 0;
    for (size_t left = device_count; left > 1; left -= left / 2) /* with no branch to mispredict */
        low += device_regions[low + left / 2]->base - DEVICE_MARGIN <= address ? left / 2 : 0;
    return device_count ? device_regions[low] : NULL;
}

static Region *host_region_near(uint64_t address) {
    for (size_t i = host_count; i-- > 0;) {
        Region *region = host_regions[i];
        uint64_t margin = owns_host_memory(region) ? HOST_MARGIN : 0;
        bool is_ordinary_again = region->is_freed && !owns_host_memory(region);
        if (address - (region->base - margin) < region->size + 2 * margin && !is_ordinary_again)
            return region;
    }
    return NULL;
}

Region *region_near(uint64_t address) {
    /* An index that overflows 32 bits can lead far below the first allocation. */
    bool is_device = address >= DEVICE_BASE - ((uint64_t)1 << 36) && address < DEVICE_END;
    return is_device ? device_region_near(address) : host_region_near(address);
}

Region *region_in_reach(uint64_t address) {
    Region *region = region_near(address);
    if (region && region->is_remote && !region->is_borrowed && !region->is_freed &&
        host_is_remote()) {
        host_upload(region->bytes, as_pointer(region->base), region->size);
        region->is_borrowed = true;
    }
    return region;
}

void regions_return(void) {
    for (size_t i = 0; i < host_count; i++) {
        Region *region = host_regions[i];
        if (region->is_borrowed)
            host_download(as_pointer(region->base), region->bytes, region->size);
        region->is_borrowed = false;
    }
}

void regions_visit(void (*visit)(Region *region, void *context), void *context) {
    for (size_t i = 0; i < device_count + host_count; i++) {
        Region *region = i < device_count ? device_regions[i] : host_regions[i - device_count];
        if (!region->is_freed)
            visit(region, context);
    }
}
