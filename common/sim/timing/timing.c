/* A first estimate, from the counters of the blocks that ran. */
#include "base/alloc.h"
#include "checks/counters.h"
#include "machine/settings.h"
#include "timing/occupancy.h"

#include <stdlib.h>

enum { SAMPLE_STEPS = 1 << 20 };

typedef struct Timing {
    uint64_t finished;
} Timing;

void timing_launch_began(Launch *launch) {
    launch->timing = must_calloc(1, sizeof(Timing));
}

bool timing_next_block(Launch *launch, uint64_t started, uint64_t *number) {
    *number = started;
    return started < volume(launch->request.grid) && launch->steps < SAMPLE_STEPS;
}

void timing_block_began(Launch *launch, Block *block) {
    (void)launch;
    block->timing = NULL;
}

bool timing_turn_ended(Launch *launch, Block *block, uint64_t steps, bool has_finished) {
    (void)block, (void)steps;
    launch->timing->finished += has_finished;
    return has_finished;
}

void timing_jump(const Cursor *cursor, const Instruction *to) {
    (void)cursor, (void)to;
}

void timing_request(const Cursor *cursor, AccessKind kind, const Lanes *addresses, LaneMask lanes,
                    RegionKind region, unsigned size) {
    (void)cursor, (void)kind, (void)addresses, (void)lanes, (void)region, (void)size;
}

static double wavefronts_of(const SimCounts *counts) {
    return (double)(sectors_of(counts) / 4 + counts->shared_load_requests +
                    counts->shared_store_requests + counts->shared_load_conflicts +
                    counts->shared_store_conflicts);
}

static int by_share(const void *left, const void *right) {
    double a = ((const SimLineCost *)left)->share, b = ((const SimLineCost *)right)->share;
    return (a < b) - (a > b);
}

void timing_launch_ended(Launch *launch) {
    static SimEstimate estimate;
    static SimLineCost *lines;
    const SimCard *card = sim_card();
    uint64_t blocks = volume(launch->request.grid), ran = launch->timing->finished;
    estimate = (SimEstimate){.card = card, .blocks_run = ran, .is_sampled = ran < blocks};
    find_occupancy(&estimate, blocks, launch->warp_count, launch->request.resources.registers,
                   launch->static_shared + launch->request.dynamic_shared);
    size_t places = launch->request.kernel->place ? place_count() : 0;
    SimCounts total = counts_total(launch->counts, places);
    double scale = (double)blocks / fmax(1, (double)ran), *needs = estimate.needs_us;
    double per_sm = scale / fmin((double)blocks, card->multiprocessors) / card->clock_mhz;
    estimate.flops = scale * (double)total.flops;
    estimate.l2_bytes = scale * (double)sectors_of(&total) * SECTOR_BYTES;
    estimate.dram_bytes = fmin(estimate.l2_bytes, (double)memory_in_use());
    needs[SIM_LAUNCH] = card->launch_us;
    needs[SIM_BLOCKS] = (double)blocks * card->block_ns / 1e3;
    needs[SIM_ISSUE] = per_sm * (double)total.instructions / 4;
    needs[SIM_L1] = per_sm * wavefronts_of(&total);
    needs[SIM_DRAM] = estimate.dram_bytes / card->dram_gbs / 1e3;
    needs[SIM_LATENCY] = ceil(estimate.waves) / (double)blocks * scale / launch->warp_count *
                         (double)total.global_load_requests * card->l2_latency / 8 /
                         card->clock_mhz;
    for (SimResource resource = 0; resource < SIM_RESOURCE_COUNT; resource++)
        estimate.bound_by =
            needs[resource] > needs[estimate.bound_by] ? resource : estimate.bound_by;
    estimate.us =
        needs[estimate.bound_by] + (estimate.bound_by == SIM_LAUNCH ? 0 : card->launch_us);
    free(lines);
    estimate.lines = lines = must_calloc(places + 1, sizeof *lines);
    for (PlaceId id = NOWHERE + 1; id < places; id++)
        if (launch->counts[id].instructions)
            lines[estimate.line_count++] = (SimLineCost){
                place_of(id), (double)launch->counts[id].instructions / (double)total.instructions};
    qsort(lines, estimate.line_count, sizeof *lines, by_share);
    free(launch->timing);
    launch->timing = NULL;
    *launch->request.estimate = estimate;
}
