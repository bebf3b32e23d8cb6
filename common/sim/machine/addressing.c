#include "machine/addressing.h"

#include "machine/sample.h"

/* A GPU hands out memory in 2 MiB pages, so it notices only an access that misses by far. Shared
 * and local memory have a little slack likewise. */
enum { GLOBAL_SLACK = 1 << 20, SHARED_SLACK = 1024, LOCAL_SLACK = 1024 };

ALWAYS_INLINE Region *region_for(const Cursor *cursor, uint64_t address) {
    switch (space_of(address)) {
    case SPACE_LOCAL: return &cursor->warp->stack;
    case SPACE_SHARED: return shared_region(cursor, address);
    case SPACE_PARAM: return &cursor->launch->arguments;
    default: return region_in_reach(address);
    }
}

ALWAYS_INLINE bool is_usable(const Region *region, AccessKind kind) {
    if (!region || region->is_freed || region->kind == REGION_HOST)
        return false;
    return kind == ACCESS_LOAD ||
           (region->kind != REGION_CONSTANT && region->kind != REGION_ARGUMENTS);
}

/* Both give the lanes whose access fits and is aligned. */
ALWAYS_INLINE LaneMask offsets_in_stack(const Warp *warp, const Lanes *addresses, Access *access) {
    uint64_t fitting = 0;
    int64_t size = access->size;
    int64_t stride = warp->stack_stride;
    FOR_ALL_LANES (lane) {
        uint64_t address = addresses->at[lane];
        LocalAddress local = local_parts(address);
        uint64_t fits = (address >> 62 == 1) & (local.offset >= 0) &
                        (local.offset + size <= local.size) & (local.start + local.size <= stride) &
                        ((address & (uint64_t)(size - 1)) == 0);
        access->offsets.at[lane] = (uint64_t)((int64_t)lane * stride + local.start + local.offset);
        fitting |= fits << lane;
    }
    return (LaneMask)fitting;
}

ALWAYS_INLINE LaneMask offsets_in_region(const Lanes *addresses, Access *access) {
    const Region *region = access->region;
    if (region->size < access->size)
        return 0;
    uint64_t base = region->base;
    uint64_t last = region->size - access->size;
    uint64_t low_bits = access->size - 1;
    uint64_t fitting = 0;
    FOR_ALL_LANES (lane) {
        uint64_t offset = addresses->at[lane] - base;
        uint64_t outside = (offset | (last - offset) | -(addresses->at[lane] & low_bits)) >> 63;
        access->offsets.at[lane] = offset;
        fitting |= (outside ^ 1) << lane;
    }
    return (LaneMask)fitting;
}

/* Finds the offsets, and gives those of `lanes` whose access fits and is aligned. */
ALWAYS_INLINE LaneMask place_lanes(const Warp *warp, const Lanes *addresses, LaneMask lanes,
                                   Access *access) {
    access->pattern = access->in_fours = PATTERN_OTHER;
    access->spread = UNKNOWN_SPREAD;
    if (!is_usable(access->region, access->kind))
        return 0;
    if (access->region->kind == REGION_STACK)
        return lanes & offsets_in_stack(warp, addresses, access);
    if (lanes == ALL_LANES &&
        fits_as_a_whole(addresses, shape_of(addresses, access->size), addresses->at[0], access))
        return ALL_LANES;
    return lanes & offsets_in_region(addresses, access);
}

VECTORISED void keep_shape(KeptShape *kept, const Lanes *values) {
    uint64_t spread = 0, strays = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane += 4) {
        for (unsigned i = 0; i < 4; i++) {
            uint64_t distance = values->at[lane + i] - values->at[lane];
            kept->distances.at[lane + i] = values->at[lane + i] - values->at[0];
            spread |= distance;
            strays |= distance ^ (i * sizeof(Word));
        }
    }
    kept->shape = shape_of(values, sizeof(Word));
    kept->shape.in_fours = !spread ? PATTERN_BROADCAST : strays ? PATTERN_OTHER : PATTERN_ROW;
}

void prepare_lanes(const Access *access) {
    if (spans_at_most(access, CHUNK_BYTES)) {
        region_prepare(access->region, access->offsets.at[0], access->spread + access->size);
        return;
    }
    FOR_EACH_LANE (lane, access->lanes)
        region_prepare(access->region, access->offsets.at[lane], access->size);
}

static bool is_near_miss(const Region *region, uint64_t address) {
    if (region->kind == REGION_STACK) {
        LocalAddress local = local_parts(address);
        return local.offset >= -LOCAL_SLACK && local.offset < local.size + LOCAL_SLACK;
    }
    uint64_t slack = region->kind == REGION_SHARED ? SHARED_SLACK : GLOBAL_SLACK;
    return address - (region->base - slack) < region->size + 2 * slack;
}

static void refuse(const Cursor *cursor, unsigned lane, uint64_t address, const Access *access) {
    const Region *region = access->region;
    bool is_near = region && region->kind != REGION_HOST && is_near_miss(region, address);
    if (cursor->launch->is_recorded)
        record_stray(cursor, access, lane, address);
    if (is_near && address % access->size) {
        report_misaligned(cursor, lane, address, access->size, access->kind, region);
        cursor->launch->fault = FAULT_ALIGNMENT;
    } else {
        report_bad_address(cursor, lane, address, access->size, access->kind, region);
        if (!is_near)
            cursor->launch->fault = FAULT_ADDRESS;
    }
}

ALWAYS_INLINE void generic_addresses(const Cursor *cursor, unsigned position, Space space,
                                     Lanes *out) {
    Operand operand = cursor->op->sources[position];
    require_defined(cursor, operand, USE_ADDRESS);
    const Lanes *values = read_operand(cursor, operand, out);
    uint64_t offset = (uint64_t)cursor->op->offsets[position];
    uint64_t base = space == SPACE_SHARED ? SHARED_BASE : 0;
    uint64_t width = space == SPACE_SHARED ? UINT32_MAX : UINT64_MAX;
    FOR_ALL_LANES (lane)
        out->at[lane] = base + ((values->at[lane] + offset) & width);
}

VECTORISED LaneMask for_each_region(const Cursor *cursor, unsigned position, Space space,
                                    AccessKind kind, unsigned size, Perform *perform,
                                    void *context) {
    Lanes addresses;
    generic_addresses(cursor, position, space, &addresses);
    Access access;
    access.kind = kind;
    access.size = size;
    LaneMask served = 0;
    LaneMask global = 0;
    LaneMask shared = 0;
    for (LaneMask rest = cursor->lanes; rest && !cursor->launch->fault;) {
        unsigned lane = first_lane(rest);
        Region *region = access.region = region_for(cursor, addresses.at[lane]);
        access.unchanged = 0;
        access.lanes = place_lanes(cursor->warp, &addresses, rest, &access);
        if (!(access.lanes & lane_bit(lane)))
            refuse(cursor, lane, addresses.at[lane], &access);
        rest &= ~(access.lanes | lane_bit(lane));
        if (!access.lanes)
            continue;
        if (region->is_vast)
            sample_access(cursor->warp, &access);
        if (region->blank_chunks)
            prepare_lanes(&access);
        perform(cursor, &access, context);
        if (cursor->warp->block->timing)
            timing_access(cursor, &access);
        announce(cursor, &access, region->kind);
        served |= access.lanes;
        if (region->kind <= REGION_SHARED && region->kind != REGION_CONSTANT)
            *(region->kind == REGION_SHARED ? &shared : &global) |= access.lanes;
    }
    if (global | shared)
        count_request(cursor, kind, &addresses, global, shared, size);
    return served;
}

const uint8_t *readable_bytes(const Cursor *cursor, unsigned lane, uint64_t address,
                              uint64_t *available) {
    Region *region = region_for(cursor, address);
    *available = 0;
    if (!is_usable(region, ACCESS_LOAD))
        return NULL;
    if (region->kind == REGION_STACK) {
        LocalAddress local = local_parts(address);
        int64_t stride = cursor->warp->stack_stride;
        if (local.offset < 0 || local.offset >= local.size || local.start + local.size > stride)
            return NULL;
        *available = (uint64_t)(local.size - local.offset);
        return region->bytes + lane * stride + local.start + local.offset;
    }
    if (!region_holds(region, address, 1))
        return NULL;
    *available = region->base + region->size - address;
    if (region->is_vast) {
        *available = *available < VAST_PERIOD ? *available : VAST_PERIOD;
        return region->bytes;
    }
    region_prepare(region, address - region->base, *available);
    return region->bytes + (address - region->base);
}
