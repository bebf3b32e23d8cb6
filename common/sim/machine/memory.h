/* The device's memory. Every object is a Region of its own with empty space around it, so that an
 * address says which object was meant even when it misses. Device addresses are never used twice,
 * and lie where the host maps nothing, so that the host faults if it follows one. */
#ifndef SIM_MEMORY_H
#define SIM_MEMORY_H

#include "base/trace.h"
#include "ptx/instruction.h"
#include "sim.h"

#define ARGUMENT_BASE ((uint64_t)0x1D0000000000)
#define FUNCTION_BASE ((uint64_t)0x1E0000000000)
#define SHARED_BASE ((uint64_t)0x1F0000000000)
#define DEVICE_BASE ((uint64_t)0x200000000000)
#define DEVICE_END ((uint64_t)0x400000000000)

/* A shared variable sits in the middle of a window of its own in the 32-bit shared space. */
enum { WINDOW_BITS = 20, DYNAMIC_WINDOW = 1, RESERVED_WINDOW = 2, FIRST_STATIC_WINDOW = 3 };

static inline uint64_t window_address(uint64_t window) {
    return window << WINDOW_BITS | 1 << (WINDOW_BITS - 1);
}

/* A local address carries its object's extent: 01, start (20 bits), size (20), then the offset in
 * the thread's stack (22), biased so that an index may run either way without a carry. */
enum { LOCAL_BIAS = 1 << 21, MAX_STACK_BYTES = (1 << 20) - 1 };

static inline uint64_t local_address(uint64_t start, uint64_t size) {
    return (uint64_t)1 << 62 | start << 42 | size << 22 | (start + LOCAL_BIAS);
}

typedef struct {
    int64_t start, size, offset; /* `offset` from the object's start */
} LocalAddress;

static inline LocalAddress local_parts(uint64_t address) {
    int64_t start = (int64_t)(address >> 42 & 0xFFFFF);
    return (LocalAddress){start, (int64_t)(address >> 22 & 0xFFFFF),
                          (int64_t)(address & 0x3FFFFF) - LOCAL_BIAS - start};
}

static inline Space space_of(uint64_t generic) {
    if (generic >> 62 == 1)
        return SPACE_LOCAL;
    if (generic >> 32 == SHARED_BASE >> 32)
        return SPACE_SHARED;
    return generic >> 32 == ARGUMENT_BASE >> 32 ? SPACE_PARAM : SPACE_GLOBAL;
}

/* One for each byte of memory: whether it holds a value that somebody gave it, and if not, which
 * load first took it up (an origin) and whether arithmetic has been done on it since. */
typedef uint8_t Tag;

enum { TAG_DEFINED = 0, TAG_UNWRITTEN = 1, TAG_UNSET_VARIABLE = 2, TAG_COMPUTED = 0x80 };

/* What fresh memory holds: a NaN as a float or a double. */
enum { GARBAGE_BYTE = 0xFF };

typedef enum {
    REGION_DEVICE,   /* from cudaMalloc */
    REGION_VARIABLE, /* __device__ */
    REGION_CONSTANT,
    REGION_HEAP, /* from malloc in a kernel */
    REGION_MANAGED,
    REGION_PINNED,
    REGION_REGISTERED, /* the program's own memory, pinned in place */
    REGION_HOST,       /* ordinary host memory whose bounds we were told */
    REGION_SHARED,
    REGION_STACK,
    REGION_ARGUMENTS,
} RegionKind;

typedef struct {
    uint64_t base, size;
    uint8_t *bytes;
    Tag *tags;
    RegionKind kind;
    bool is_freed;
    const char *name; /* or NULL */
    uint64_t serial;  /* counts allocations */
    Trace *created, *freed;
    Trace *filled_in_part; /* by a call whose size could be a count of elements */
    uint64_t part_bytes;
    uint64_t pitch, row_bytes; /* from cudaMallocPitch, else 0 */
    SimWatch *watch;
    const void *announced_at; /* where its allocator stored its address */

    /* Host-visible memory of another process: `bytes` are true only while it is borrowed. */
    bool is_remote, is_borrowed;

    /* VAST_PERIOD bytes stand for all of a vast array; see sample.h. */
    bool is_vast, is_reached;

    /* Of a large allocation, the chunks that are yet to be filled with garbage; NULL if none. */
    bool *blank_chunks;
    size_t blank_count;

    /* Kept by the race check. */
    struct Record *history;
    uint32_t last_write, last_atomic_write, last_read_or_atomic; /* ticks */
    bool has_queued_reads;
    struct QueuedRow *queued_rows;
    size_t queued_row_count;
    uint64_t written_end; /* a launch that has written at all has not from here on */
} Region;

/* NULL past the memory limit. `host` is the memory of a REGISTERED or HOST region. */
Region *region_create(RegionKind kind, uint64_t size, void *host);
void region_free(Region *region);

/* Before some of a region's bytes or tags are used. Until then they cost no memory. */
enum { CHUNK_BYTES = 1 << 14 };
void region_fill_chunks(Region *region, uint64_t offset, uint64_t bytes);

static inline void region_prepare(Region *region, uint64_t offset, uint64_t bytes) {
    if (region->blank_chunks &&
        (offset % CHUNK_BYTES + bytes > CHUNK_BYTES || region->blank_chunks[offset / CHUNK_BYTES]))
        region_fill_chunks(region, offset, bytes);
}

/* The same for bytes that are about to be written: they count as defined. */
void region_define(Region *region, uint64_t offset, uint64_t bytes);

enum { VAST_PERIOD = 1 << 16 };

/* For the latest region, of VAST_PERIOD bytes. */
void region_make_vast(Region *region, uint64_t size);

/* Frees every region and forgets that it was there. */
void memory_restart(void);

/* The region that an address is in or nearest to, freed ones too; NULL for unknown host memory. */
Region *region_near(uint64_t address);

/* The same, for one whose bytes are about to be used. regions_return() ends that use. */
Region *region_in_reach(uint64_t address);
void regions_return(void);

/* Calls `visit` for each live region. */
void regions_visit(void (*visit)(Region *region, void *context), void *context);

/* Zeroed memory for a region's shadow, in huge pages where the host has them. */
void *shadow_alloc(size_t bytes);
void shadow_free(void *memory, size_t bytes);

/* Zeroes a part of `size` bytes from shadow_alloc(), and gives its pages back. */
void shadow_clear(uint8_t *memory, size_t size, size_t offset, size_t bytes);

enum { HISTORY_BYTES_PER_WORD = 28 };

/* Lets go of what the race check keeps for a region. */
void region_forget_history(Region *region);
size_t region_history_bytes(const Region *region);

uint64_t memory_limit(void);
uint64_t memory_in_use(void);
uint64_t next_serial(void);

static inline void *as_pointer(uint64_t address) {
    return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

static inline bool region_holds(const Region *region, uint64_t address, uint64_t size) {
    return size <= region->size && address - region->base <= region->size - size;
}

static inline bool is_host_visible(const Region *region) {
    return region->kind >= REGION_MANAGED && region->kind <= REGION_HOST;
}

#endif
