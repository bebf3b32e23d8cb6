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

/* The commonest case, which one pass can tell: every lane is active, and lies in the region at or
 * after lane 0, whose address is `first`. Only the differences between the `values` count. */
ALWAYS_INLINE bool fits_as_a_whole(const Lanes *values, uint64_t first, Access *access) {
    const Region *region = access->region;
    uint64_t first_value = values->at[0], first_offset = first - region->base, size = access->size;
    uint64_t spread = 0, strays = 0, in_a_row = 0;
    FOR_ALL_LANES (lane) {
        uint64_t distance = values->at[lane] - first_value;
        access->offsets.at[lane] = first_offset + distance;
        spread |= distance;
        strays |= distance ^ in_a_row;
        in_a_row += size;
    }
    if (spread >= UNKNOWN_SPREAD || (first | spread) & (size - 1) ||
        !region_holds(region, first, spread + size))
        return false;
    access->spread = spread;
    access->pattern = !spread ? PATTERN_BROADCAST : strays ? PATTERN_OTHER : PATTERN_ROW;
    return true;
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
    else if (kind == REGION_SHARED ? !cursor->op->meets_no_shared_write && is_checked : !access->region->is_vast && is_checked)
        check_races(cursor, access);
}

/* for_each_region() in a third of the steps, for a whole warp in one shared array or allocation
 * whose addresses are in a register. It is compiled for constants. False if it is not so; then nothing was done. */
ALWAYS_INLINE bool serve_whole_warp(const Cursor *cursor, Space space, AccessKind kind, unsigned size, Perform *perform) {
    const Instruction *op = cursor->op;
    if (cursor->lanes != ALL_LANES || taint_of(cursor, op->sources[0]).undefined)
        return false;
    bool is_shared = space == SPACE_SHARED;
    const Lanes *values = &cursor->registers[op->sources[0].index];
    uint64_t first = values->at[0] + (uint64_t)op->offsets[0];
    first = is_shared ? SHARED_BASE + (uint32_t)first : first;
    Access access;
    Region *region = access.region = is_shared ? shared_region(cursor, first) : region_near(first);
    access.kind = kind;
    access.size = size;
    access.lanes = ALL_LANES;
    access.unchanged = 0;
    if (!region || (!is_shared && (region->kind != REGION_DEVICE || region->is_freed || region->is_vast)) ||
        !fits_as_a_whole(values, first, &access))
        return false;
    if (!is_shared && region->blank_chunks)
        prepare_lanes(&access);
    perform(cursor, &access, NULL);
    announce(cursor, &access, is_shared ? REGION_SHARED : REGION_DEVICE);
    if (cursor->warp->block->timing)
        timing_access(cursor, &access);
    bool fits_the_banks = is_shared && spans_at_most(&access, (uint64_t)BANKS * BANK_BYTES);
    count_transfer(cursor, kind, is_shared, WARP_SIZE, size, fits_the_banks ? 0 : cost_of_access(&access));
    return true;
}

#endif
