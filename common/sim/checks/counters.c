#include "checks/counters.h"

#include "backend.h"
#include "base/alloc.h"
#include "machine/settings.h"

#include <stdlib.h>

static size_t launch_place_count;

Tally *tally(void) {
    static Tally since_reset;
    return &since_reset;
}

void counts_reset(void) {
    free(tally()->by_place);
    *tally() = (Tally){0};
}

static void add_counts(SimCounts *sum, const SimCounts *more) {
#define ADD(name) sum->name += more->name;
    SIM_COUNTERS(ADD)
#undef ADD
}

SimCounts counts_total(const SimCounts *by_place, size_t count) {
    SimCounts total = {0};
    for (size_t place = 0; place < count; place++)
        add_counts(&total, &by_place[place]);
    return total;
}

void counters_launch_began(Launch *launch) {
    launch_place_count = place_count();
    launch->counts = must_calloc(launch_place_count, sizeof *launch->counts);
}

uint64_t sectors_of(const SimCounts *counts) {
    return counts->global_load_sectors + counts->global_store_sectors;
}

uint64_t atomics_of(const SimCounts *counts) {
    return counts->atomics;
}

PlaceId costliest_place(const SimCounts *by_place, size_t count, Cost *cost) {
    PlaceId worst = NOWHERE;
    for (PlaceId id = NOWHERE + 1; id < count; id++)
        if (cost(&by_place[id]) > (worst ? cost(&by_place[worst]) : 0))
            worst = id;
    return worst;
}

void counters_launch_ended(Launch *launch) {
    const LaunchRequest *request = &launch->request;
    SimLaunch summary = {.kernel = request->name,
                         .grid = {request->grid.x, request->grid.y, request->grid.z},
                         .block = {request->block.x, request->block.y, request->block.z},
                         .dynamic_shared_bytes = request->dynamic_shared,
                         .registers = request->resources.registers,
                         .local_bytes = request->resources.local_bytes,
                         .held_bytes = memory_in_use(),
                         .storing_blocks = launch->storing_blocks,
                         .uses_cub_or_thrust = launch->uses_cub_or_thrust,
                         .reads_block_index = launch->reads_block_index,
                         .has_shared_memory = launch->shared_count > 0,
                         .broadcast_stores = launch->broadcast_stores,
                         .steps = launch->steps,
                         .accesses = launch->accesses,
                         .most_in_a_block = launch->most_in_a_block,
                         .longest_walk = launch->longest_walk,
                         .counts = counts_total(launch->counts, launch_place_count),
                         .estimate = request->estimate,
                         .trace = request->trace};
    summary.most_sectors =
        place_of(costliest_place(launch->counts, launch_place_count, sectors_of));
    summary.most_atomics =
        place_of(costliest_place(launch->counts, launch_place_count, atomics_of));
    if (settings()->profile_path)
        profile_add(launch, &summary, launch_place_count);
    if (settings()->observer.launched)
        settings()->observer.launched(&summary);

    Tally *all = tally();
    for (size_t place = 0; place < all->place_count; place++)
        add_counts(&launch->counts[place], &all->by_place[place]);
    free(all->by_place);
    all->by_place = launch->counts;
    all->place_count = launch_place_count;
    all->launches++;
}

static bool is_among(const uint64_t *values, unsigned count, uint64_t value) {
    while (count > 0 && values[count - 1] != value)
        count--;
    return count > 0;
}

/* For a whole warp whose sectors never fall from one lane to the next; 0 if they do. */
VECTORISED static unsigned count_rising_sectors(const Lanes *addresses) {
    uint64_t steps = 0;
    uint64_t count = 1;
    for (unsigned lane = 1; lane < WARP_SIZE; lane++) {
        uint64_t step = addresses->at[lane] / SECTOR_BYTES - addresses->at[lane - 1] / SECTOR_BYTES;
        steps |= step;
        count += step != 0;
    }
    return (int64_t)steps < 0 ? 0 : (unsigned)count;
}

/* An aligned access never spans two sectors. */
static unsigned count_sectors(const Lanes *addresses, LaneMask lanes) {
    unsigned rising = lanes == ALL_LANES ? count_rising_sectors(addresses) : 0;
    if (rising)
        return rising;
    uint64_t sectors[WARP_SIZE];
    uint64_t highest = 0;
    unsigned count = 0;
    FOR_EACH_LANE (lane, lanes) {
        uint64_t sector = addresses->at[lane] / SECTOR_BYTES;
        if (sector > highest || !is_among(sectors, count, sector))
            sectors[count++] = sector;
        highest = sector > highest ? sector : highest;
    }
    return count;
}

/* The passes that one group of lanes needs beyond the first: a bank serves one word a pass. */
static unsigned extra_passes(const Lanes *addresses, LaneMask lanes) {
    uint64_t words[BANKS][WARP_SIZE];
    uint8_t depth[BANKS] = {0};
    unsigned deepest = 1;
    FOR_EACH_LANE (lane, lanes) {
        uint64_t word = addresses->at[lane] / BANK_BYTES;
        uint64_t bank = word % BANKS;
        if (!is_among(words[bank], depth[bank], word))
            words[bank][depth[bank]++] = word;
        deepest = depth[bank] > deepest ? depth[bank] : deepest;
    }
    return deepest - 1;
}

/* Addresses within one row of banks cannot conflict, and most requests are such. */
VECTORISED static bool fits_one_row(const Lanes *addresses, LaneMask lanes) {
    uint64_t first = addresses->at[first_lane(lanes)] & ~(uint64_t)(BANK_BYTES - 1);
    uint64_t distances = 0;
    FOR_ALL_LANES (lane)
        distances |= (addresses->at[lane] - first) & -(((uint64_t)lanes >> lane) & 1);
    return distances < (uint64_t)BANKS * BANK_BYTES;
}

static bool pairs_agree(const Lanes *addresses, LaneMask lanes, unsigned distance) {
    FOR_EACH_LANE (lane, lanes)
        if (lanes & lane_bit(lane ^ distance) &&
            addresses->at[lane] != addresses->at[lane ^ distance])
            return false;
    return true;
}

/* Wide accesses are served by half or quarter warps; a load whose lanes ask in pairs for the same
 * address serves twice as many lanes at a time. */
unsigned access_group(const Lanes *addresses, LaneMask lanes, unsigned size, bool may_pair) {
    unsigned group = size <= BANK_BYTES ? WARP_SIZE : BANKS * BANK_BYTES / size;
    bool pairs = group < WARP_SIZE && may_pair &&
                 (pairs_agree(addresses, lanes, 1) || pairs_agree(addresses, lanes, 2));
    return pairs ? 2 * group : group;
}

unsigned count_conflicts(const Lanes *addresses, LaneMask lanes, unsigned size, AccessKind kind) {
    if (fits_one_row(addresses, lanes))
        return 0;
    unsigned group = access_group(addresses, lanes, size, kind == ACCESS_LOAD);
    unsigned conflicts = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += group)
        conflicts += extra_passes(addresses, lanes & (ALL_LANES >> (WARP_SIZE - group)) << first);
    return conflicts;
}

VECTORISED unsigned cost_of_access(const Access *access) {
    if (access->pattern == PATTERN_ROW && access->region->kind != REGION_SHARED)
        return access->size + ((access->region->base + access->offsets.at[0]) % SECTOR_BYTES != 0);
    Lanes addresses;
    FOR_ALL_LANES (lane)
        addresses.at[lane] = access->region->base + access->offsets.at[lane];
    return access->region->kind == REGION_SHARED
               ? count_conflicts(&addresses, access->lanes, access->size, access->kind)
               : count_sectors(&addresses, access->lanes);
}

void count_request(const Cursor *cursor, AccessKind kind, const Lanes *addresses, LaneMask global,
                   LaneMask shared, unsigned size) {
    if (kind == ACCESS_ATOMIC) {
        SimCounts *counts = counts_here(cursor);
        const Instruction *op = cursor->op;
        bool tests_lock = op->form.mode == MODE_CAS || op->form.mode == MODE_EXCH;
        cursor->launch->accesses += lane_count(global);
        cursor->warp->block->accesses += lane_count(global);
        /* Work that is drawn from a counter goes to many blocks on a GPU, but here the first may
         * get it all. So each draw starts a new share. */
        if (global && draws_from_counter(op) && volume(cursor->launch->request.grid) > 1)
            end_share(cursor->launch, cursor->warp->block);
        cursor->launch->atomics += lane_count(global | shared);
        counts->atomics += lane_count(global | shared);
        counts->shared_atomics += lane_count(shared);
        counts->global_atomics += lane_count(global);
        counts->lock_attempts += tests_lock && !op->result_unused ? lane_count(global | shared) : 0;
        return;
    }
    if (global)
        count_transfer(cursor, kind, false, lane_count(global), size,
                       count_sectors(addresses, global));
    if (shared)
        count_transfer(cursor, kind, true, lane_count(shared), size,
                       count_conflicts(addresses, shared, size, kind));
}

/* The constant cache serves one address a pass. The arguments of calls count as neither. */
void count_constant_or_local(const Cursor *cursor, const Access *access) {
    SimCounts *counts = counts_here(cursor);
    if (access->region->kind == REGION_CONSTANT) {
        uint64_t offsets[WARP_SIZE];
        unsigned count = 0;
        FOR_EACH_LANE (lane, access->lanes)
            if (!is_among(offsets, count, access->offsets.at[lane]))
                offsets[count++] = access->offsets.at[lane];
        counts->constant_requests++;
        counts->constant_addresses += count;
    } else if (access->region->kind == REGION_STACK && cursor->op->form.space != SPACE_PARAM) {
        *(access->kind == ACCESS_LOAD ? &counts->local_load_bytes : &counts->local_store_bytes) +=
            (uint64_t)access->size * lane_count(access->lanes);
    }
}
