/* From the lanes' addresses to regions and offsets, with bounds and alignment checked. */
#ifndef SIM_ADDRESSING_H
#define SIM_ADDRESSING_H

#include "machine/execute.h"

/* Calls `perform` for each region that the lanes' addresses fall in, and reports the
 * lanes that miss. `position` says which source operand is the address. Returns the lanes served.
 */
typedef void Perform(const Cursor *cursor, Access *access, void *context);
LaneMask for_each_region(const Cursor *cursor, unsigned position, Space space, AccessKind kind,
                         unsigned size, Perform *perform, void *context);

void prepare_lanes(const Access *access);

ALWAYS_INLINE Region *shared_region(const Cursor *cursor, uint64_t address) {
    const Launch *launch = cursor->launch;
    uint64_t window = (uint32_t)address >> WINDOW_BITS;
    unsigned slot =
        window < launch->request.loaded->window_count ? launch->shared_slots[window] : 0;
    return slot ? &cursor->warp->block->shared[slot - 1] : NULL;
}

/* An address register mostly points where it did last time. */
ALWAYS_INLINE Region *global_region(const Cursor *cursor, uint64_t address) {
    Region **recent =
        &cursor->launch->recent_regions[cursor->op->sources[0].index % RECENT_REGIONS];
    if (!*recent || address - (*recent)->base >= (*recent)->size)
        *recent = region_near(address);
    return *recent;
}

/* How a whole warp's addresses lie; see Access. */
typedef struct {
    uint64_t spread;
    Pattern pattern, in_fours;
} Shape;

/* For accesses of `size` bytes. Only the differences between the lanes' values count. */
ALWAYS_INLINE Shape shape_of(const Lanes *values, unsigned size) {
    uint64_t first = values->at[0], spread = 0, strays = 0, in_a_row = 0;
    FOR_ALL_LANES (lane) {
        spread |= values->at[lane] - first;
        strays |= (values->at[lane] - first) ^ in_a_row;
        in_a_row += size;
    }
    Pattern pattern = !spread ? PATTERN_BROADCAST : strays ? PATTERN_OTHER : PATTERN_ROW;
    return (Shape){spread, pattern, pattern};
}

typedef struct {
    Lanes distances; /* from lane 0's address */
    Shape shape;     /* for words */
} KeptShape;

void keep_shape(KeptShape *kept, const Lanes *values);

/* The addresses in one register mostly lie as they did last time, which is quicker to see. */
ALWAYS_INLINE Shape shape_of_words(const Lanes *values, uint32_t register_index) {
    enum { KEPT = 16 };
    static KeptShape shapes[KEPT];
    KeptShape *kept = &shapes[register_index % KEPT];
    uint64_t first = values->at[0], differences = 0;
    FOR_ALL_LANES (lane)
        differences |= (values->at[lane] - first) ^ kept->distances.at[lane];
    if (differences)
        keep_shape(kept, values);
    return kept->shape;
}

/* The commonest case: every lane is active, and lies in the region at or after lane 0, whose
 * address is `first`. */
ALWAYS_INLINE bool fits_as_a_whole(const Lanes *values, Shape shape, uint64_t first,
                                   Access *access) {
    if (shape.spread >= UNKNOWN_SPREAD || (first | shape.spread) & (access->size - 1) ||
        !region_holds(access->region, first, shape.spread + access->size))
        return false;
    uint64_t shift = first - access->region->base - values->at[0];
    FOR_ALL_LANES (lane)
        access->offsets.at[lane] = values->at[lane] + shift;
    access->spread = shape.spread;
    access->pattern = shape.pattern;
    access->in_fours = shape.in_fours;
    return true;
}

/* A later warp most often wants what follows, and the processor sees no pattern in our accesses. */
ALWAYS_INLINE void fetch_ahead(const Access *access) {
    enum { AHEAD = 512, CACHE_LINE = 64 };
    uint64_t offset = access->offsets.at[0] + AHEAD;
    if (offset + CACHE_LINE >= access->region->size)
        return;
    __builtin_prefetch(access->region->bytes + offset);
    __builtin_prefetch(access->region->bytes + offset + CACHE_LINE);
    __builtin_prefetch(access->region->tags + offset);
    __builtin_prefetch(access->region->tags + offset + CACHE_LINE);
}

/* Tells whoever listens, once the bytes have moved. */
ALWAYS_INLINE void announce(const Cursor *cursor, const Access *access, RegionKind kind) {
    if (cursor->launch->is_recorded)
        record_access(cursor, access);
    bool is_checked = !cursor->launch->only_estimates;
    if (kind < REGION_HOST && is_checked)
        claim_access(cursor, access);
    if (kind > REGION_SHARED || kind == REGION_CONSTANT)
        count_constant_or_local(cursor, access);
    else if (kind == REGION_SHARED ? !cursor->op->meets_no_shared_write && is_checked
                                   : !access->region->is_vast && is_checked)
        check_races(cursor, access);
}

/* for_each_region() in a third of the steps, for a whole warp of words in one shared array or
 * allocation whose addresses are in a register. It is compiled for constants. False if it is not
 * so; then nothing was done. */
ALWAYS_INLINE bool serve_whole_warp(const Cursor *cursor, Space space, AccessKind kind,
                                    Perform *perform) {
    const Instruction *op = cursor->op;
    if (cursor->lanes != ALL_LANES || taint_of(cursor, op->sources[0]).undefined)
        return false;
    bool is_shared = space == SPACE_SHARED;
    const Lanes *values = &cursor->registers[op->sources[0].index];
    uint64_t first = values->at[0] + (uint64_t)op->offsets[0];
    first = is_shared ? SHARED_BASE + (uint32_t)first : first;
    Shape shape = shape_of_words(values, op->sources[0].index);
    Access access;
    Region *region = access.region =
        is_shared ? shared_region(cursor, first) : global_region(cursor, first);
    access.kind = kind;
    access.size = sizeof(Word);
    access.lanes = ALL_LANES;
    access.unchanged = 0;
    if (!region ||
        (!is_shared && (region->kind != REGION_DEVICE || region->is_freed || region->is_vast)) ||
        !fits_as_a_whole(values, shape, first, &access))
        return false;
    if (!is_shared && region->blank_chunks)
        prepare_lanes(&access);
    if (!is_shared)
        fetch_ahead(&access);
    perform(cursor, &access, NULL);
    announce(cursor, &access, is_shared ? REGION_SHARED : REGION_DEVICE);
    if (cursor->warp->block->timing)
        timing_access(cursor, &access);
    bool is_least = is_shared ? spans_at_most(&access, (uint64_t)BANKS * BANK_BYTES)
                              : access.pattern == PATTERN_ROW && first % SECTOR_BYTES == 0;
    unsigned least = is_shared ? 0 : WARP_SIZE * sizeof(Word) / SECTOR_BYTES;
    count_transfer(cursor, kind, is_shared, WARP_SIZE, sizeof(Word),
                   is_least ? least : cost_of_access(&access));
    return true;
}

#endif
