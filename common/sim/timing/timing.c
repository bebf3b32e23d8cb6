/* A launch's estimate. Some blocks, spread evenly over the grid, are followed as they run: see
 * tracks.h. They are then played on a model of one multiprocessor: see replay.h. Of the other
 * blocks only the length counts, so a sample may leave them out. */
#include "base/alloc.h"
#include "checks/counters.h"
#include "machine/sample.h"
#include "machine/settings.h"
#include "timing/fitted.h"
#include "timing/occupancy.h"
#include "timing/replay.h"
#include "timing/work_queue.h"

#include <stdlib.h>

enum {
    /* One block in so many is followed, within these bounds, and for about so many steps in all. */
    FOLLOWED_SHARE = 8,
    FEW_FOLLOWED = 4,
    MOST_FOLLOWED = 128,
    FOLLOWED_STEPS = 1 << 19,
    /* So is the rest of a block that has run so many times as long as any of those, and more. */
    LONG_BLOCK = 4,
    LEAST_LONG_BLOCK = 1024,
    /* Of the resident warps so many steps are kept in all, so many for each of the grid's blocks,
       and of one warp no more than this. */
    KEPT_STEPS = 1 << 21,
    KEPT_FOR_A_BLOCK = 1 << 18,
    LONGEST_TRACK = 1 << 16,
    /* A sample runs a launch up to this size whole, starts no block after so many steps, and stops
     * one that is longer still. */
    SMALL_LAUNCH = 1 << 19,
    SAMPLE_STEPS = 12 << 20,
    LONGEST_BLOCK = 24 << 20,
    /* It goes on to so many steps if there is cause to look for a longer block. */
    SEARCH_STEPS = 32 << 20,
};

typedef struct Timing {
    Sample sample;
    SimEstimate estimate;
    Table chosen;      /* the numbers of the blocks to follow, once the first has had a turn */
    uint64_t followed; /* how many those are */
    uint64_t finished, most_steps, most_followed;
    double squares; /* of the finished blocks' steps, added up */
    bool is_small;
    size_t places; /* when it began: a finding adds those of the host's calls */
} Timing;

void timing_launch_began(Launch *launch) {
    Timing *timing = launch->timing = must_calloc(1, sizeof *timing);
    const LaunchRequest *request = &launch->request;
    SimEstimate *estimate = &timing->estimate;
    timing->places = place_count();
    estimate->card = sim_card();
    find_occupancy(estimate, volume(request->grid), launch->warp_count,
                   request->resources.registers, launch->static_shared + request->dynamic_shared);
    double resident = launch->warp_count * ceil(estimate->blocks_per_sm * fmin(1, estimate->waves));
    double kept = fmin(KEPT_STEPS, KEPT_FOR_A_BLOCK * (double)volume(request->grid));
    uint32_t stack = request->resources.local_bytes, arrays = request->kernel->frame_bytes;
    timing->sample = (Sample){launch, .track_limit = (uint64_t)fmin(LONGEST_TRACK, kept / resident),
                              .usage = must_calloc(timing->places, sizeof(Usage)),
                              .spilled_words = stack > arrays ? (stack - arrays) / BANK_BYTES : 0};
}

/* The steps so far, of which one on the tensor cores counts for many. */
static uint64_t effort(const Launch *launch) {
    enum { FLOPS_PER_STEP = 8 };
    uint64_t flops = 0;
    for (size_t id = 0, count = launch->timing->places; id < count; id++)
        flops += launch->counts[id].flops;
    uint64_t most_in_lanes = 2 * (uint64_t)WARP_SIZE * launch->steps;
    return launch->steps + (flops > most_in_lanes ? (flops - most_in_lanes) / FLOPS_PER_STEP : 0);
}

/* The first block tells how many can be afforded. */
static void choose_blocks(Timing *timing, const TimedBlock *first, uint64_t total) {
    uint64_t steps = effort(timing->sample.launch);
    uint64_t count = FOLLOWED_STEPS / (steps + 2 * first->touch_count + 1);
    count = count < FEW_FOLLOWED ? FEW_FOLLOWED : count > MOST_FOLLOWED ? MOST_FOLLOWED : count;
    timing->followed = count < total / FOLLOWED_SHARE ? count : total / FOLLOWED_SHARE;
    uint64_t least = timing->sample.has_draws ? 2 : 1;
    timing->followed = timing->followed > least ? timing->followed : least;
    timing->is_small = steps < SMALL_LAUNCH / total;
    for (uint64_t turn = 1; turn < timing->followed; turn++)
        table_put(&timing->chosen, spread_evenly(turn, total), turn);
}

/* Where one block stands far above the rest, as under a power law, another may be longer still and
 * set the launch's time. Lengths that only spread widely, as in a triangle, give no such hint. */
static bool has_outlier(const Timing *timing) {
    static const double LEAST_RATIO = 1.5, LEAST_DEVIATIONS = 3;
    double count = fmax(1, (double)timing->finished), most = (double)timing->most_steps;
    double mean = (double)timing->sample.launch->steps / count;
    return most > LEAST_RATIO * mean &&
           most > mean + LEAST_DEVIATIONS * sqrt(fmax(0, timing->squares / count - mean * mean));
}

bool timing_next_block(Launch *launch, uint64_t started, uint64_t *number) {
    const Timing *timing = launch->timing;
    if (timing->is_small)
        return true;
    *number = spread_evenly(started, volume(launch->request.grid));
    if (started == 1 && timing->sample.has_draws) /* only a second block shows a queue of work */
        return true;
    if (has_outlier(timing))
        return effort(launch) < SEARCH_STEPS;
    return effort(launch) < (started < timing->followed ? SAMPLE_STEPS : SMALL_LAUNCH);
}

void timing_block_began(Launch *launch, Block *block) {
    Timing *timing = launch->timing;
    bool is_followed = timing->sample.block_count == 0 || table_get(&timing->chosen, block->number);
    block->timing = is_followed ? track_block(&timing->sample, block->number) : NULL;
    block->steps = 0;
}

static uint64_t long_block_steps(const Timing *timing) {
    return LEAST_LONG_BLOCK + LONG_BLOCK * timing->most_followed;
}

void timing_turn_began(Launch *launch, const Block *block) {
    launch->times_from = launch->steps - block->steps + long_block_steps(launch->timing);
}

bool timing_turn_ended(Launch *launch, Block *block, uint64_t steps, bool has_finished) {
    Timing *timing = launch->timing;
    block->steps += steps;
    if (block->timing) {
        track_pause(&timing->sample);
        block->timing->steps = block->steps - block->timing->missed_steps;
        timing->most_followed =
            block->steps > timing->most_followed ? block->steps : timing->most_followed;
        if (timing->followed == 0)
            choose_blocks(timing, block->timing, volume(launch->request.grid));
    }
    bool is_stopped = !has_finished && launch->only_estimates && block->steps > LONGEST_BLOCK;
    timing->estimate.is_lower_bound |= is_stopped;
    timing->estimate.blocks_run += block->steps == steps;
    timing->most_steps = block->steps > timing->most_steps ? block->steps : timing->most_steps;
    timing->finished += has_finished;
    timing->squares += has_finished ? (double)block->steps * (double)block->steps : 0;
    return has_finished || is_stopped;
}

void timing_jump(const Cursor *cursor, const Instruction *to) {
    Timing *timing = cursor->launch->timing;
    Block *block = cursor->warp->block;
    if (!block->timing) {
        block->timing = track_block(&timing->sample, block->number);
        block->timing->missed_steps = long_block_steps(timing);
    }
    track_jump(&timing->sample, cursor, to);
}

void timing_access(const Cursor *cursor, const Access *access) {
    track_access(&cursor->launch->timing->sample, cursor, access);
}

/* Blocks come in the order in which they were chosen, whichever ran first. */
static void sort_blocks(Timing *timing) {
    TimedBlock **blocks = timing->sample.blocks;
    for (size_t i = 2; i < timing->sample.block_count; i++) {
        TimedBlock *block = blocks[i];
        uint64_t turn = table_get(&timing->chosen, block->number);
        size_t at = i;
        for (; at > 1 && table_get(&timing->chosen, blocks[at - 1]->number) > turn; at--)
            blocks[at] = blocks[at - 1];
        blocks[at] = block;
    }
}

/* Adds what the instructions cost to their lines. Returns the length of the code that ran. */
static double count_instructions(Sample *sample, double scale, SimEstimate *estimate) {
    double length = 0;
    for (size_t i = 0; i < sample->run_count; i++) {
        const Stretch *stretch = sample->runs[i].stretch;
        double runs = (double)sample->runs[i].count;
        for (const Member *member = stretch->members;
             member < stretch->members + stretch->member_count; member++) {
            const Price *cost = &member->translation->cost;
            double *usage = sample->usage[member->place];
            if (member->is_dropped)
                continue;
            for (unsigned pipe = 0; pipe < PIPE_COUNT; pipe++)
                usage[SIM_ISSUE + pipe] += runs * cost->cycles[pipe];
            usage[SIM_L1] += runs * cost->wavefronts;
            usage[SIM_LATENCY] += runs * cost->latency;
            estimate->fp64_flops += scale * runs * cost->fp64_flops;
            estimate->tensor_flops += scale * runs * cost->tensor_flops;
            length += cost->cycles[PIPE_ISSUE];
        }
    }
    return length;
}

static int by_share(const void *left, const void *right) {
    const SimLineCost *a = left, *b = right;
    return a->share != b->share ? (a->share < b->share) - (a->share > b->share)
                                : a->place.line - b->place.line;
}

/* A line's share is what it uses of the resources, of which the scarcest count most. */
static void share_out(const Sample *sample, size_t places, SimEstimate *estimate) {
    static SimLineCost *lines;
    double totals[SIM_RESOURCE_COUNT] = {0}, weights[SIM_RESOURCE_COUNT] = {0}, all = 0;
    for (PlaceId id = NOWHERE; id < places; id++)
        for (SimResource resource = 0; resource < SIM_RESOURCE_COUNT; resource++)
            totals[resource] += sample->usage[id][resource];
    for (SimResource resource = 0; resource < SIM_RESOURCE_COUNT; resource++) {
        double square = estimate->needs_us[resource] * estimate->needs_us[resource];
        all += weights[resource] = totals[resource] > 0 ? square * square : 0;
    }
    free(lines);
    estimate->lines = lines = must_calloc(places + 1, sizeof *lines);
    for (PlaceId id = NOWHERE + 1; id < places; id++) {
        double share = 0;
        for (SimResource resource = 0; resource < SIM_RESOURCE_COUNT; resource++)
            if (sample->usage[id][resource] > 0 && all > 0)
                share += weights[resource] / all * sample->usage[id][resource] / totals[resource];
        if (share > 0)
            lines[estimate->line_count++] = (SimLineCost){place_of(id), share};
    }
    qsort(lines, estimate->line_count, sizeof *lines, by_share);
}

/* As in Nsight Compute, a kernel that keeps no unit 60% busy is bound by latency. */
static void conclude(SimEstimate *estimate, double code_length) {
    static const double BUSY = 0.6, SATURATED = 0.85;
    const SimCard *card = estimate->card;
    double *needs = estimate->needs_us;
    SimResource busiest = SIM_ISSUE;
    for (SimResource resource = SIM_ISSUE; resource < SIM_RESOURCE_COUNT; resource++)
        busiest = needs[resource] > needs[busiest] ? resource : busiest;
    double running =
        fmax(fmax(estimate->us, needs[SIM_BLOCKS]), fmax(needs[busiest], needs[SIM_LATENCY]));
    if (needs[SIM_BLOCKS] > fmax(needs[busiest], SATURATED * running))
        busiest = SIM_BLOCKS;
    double trips = (code_length > 1 ? ARGUMENT_TRIPS : 0) +
                   TRIPS_PER_INSTRUCTION * fmin(code_length, COLD_INSTRUCTIONS);
    needs[SIM_LAUNCH] =
        card->launch_us * LONE_LAUNCH_COST + trips * card->dram_latency / card->clock_mhz;
    estimate->bound_by = needs[SIM_LAUNCH] > running        ? SIM_LAUNCH
                         : needs[busiest] >= BUSY * running ? busiest
                                                            : SIM_LATENCY;
    estimate->us = needs[SIM_LAUNCH] + running;
}

void timing_launch_ended(Launch *launch) {
    Timing *timing = launch->timing;
    Sample *sample = &timing->sample;
    SimEstimate *estimate = &timing->estimate;
    uint64_t blocks = volume(launch->request.grid);
    estimate->is_sampled = launch->only_estimates && timing->finished < blocks;
    sort_blocks(timing);
    /* A queue's greedy block ran the share of all, so it is counted once, and played in every seat.
     */
    WorkQueue queue = find_work_queue(sample);
    bool is_queue = queue.taker;
    double once = is_queue ? (double)(*queue.taker)->steps : 0, kept_steps = 1e-9;
    double steps = once + ((double)launch->steps - once) * ((double)blocks - is_queue) /
                              fmax(1, (double)estimate->blocks_run - is_queue);
    double scale = steps / fmax(1, (double)launch->steps);
    for (size_t i = 0; i < sample->block_count; i++)
        kept_steps += (double)sample->blocks[i]->kept_steps;
    Sample played = *sample;
    played.blocks = is_queue ? queue.taker : sample->blocks;
    played.block_count = is_queue ? 1 : sample->block_count;
    if (played.block_count > 0)
        replay(&played, steps, is_queue ? queue.ticket_steps : (double)timing->most_steps,
               estimate);
    conclude(estimate, count_instructions(sample, steps / kept_steps, estimate));
    estimate->flops = scale * (double)counts_total(launch->counts, timing->places).flops;
    estimate->tensor_flops = fmin(estimate->tensor_flops, estimate->flops);
    estimate->fp64_flops = fmin(estimate->fp64_flops, estimate->flops - estimate->tensor_flops);
    double l1_us = estimate->needs_us[SIM_L1] / fmax(1, sample->wavefronts);
    estimate->conflicts_us = l1_us * fmin(sample->conflicts, sample->wavefronts);
    estimate->local_us = l1_us * fmin(sample->local_wavefronts, sample->wavefronts);
    share_out(sample, timing->places, estimate);
    *launch->request.estimate = *estimate;
    sample_free(sample);
    table_clear(&timing->chosen);
    free(timing);
    launch->timing = NULL;
}
