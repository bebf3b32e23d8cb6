/* Running one block: its warps in turn. */
#include "machine/execute.h"
#include "machine/settings.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { FIRST_SLICE = 1 << 20 };

Block *block_create(const Launch *launch) {
    Block *block = must_calloc(1, sizeof *block);
    block->warps = must_calloc_aligned(launch->warp_count, sizeof *block->warps);
    for (unsigned i = 0; i < launch->warp_count; i++) {
        block->warps[i].block = block;
        block->warps[i].index = i;
        block->warps[i].stack.kind = REGION_STACK;
    }
    block->shared = must_calloc(launch->shared_count, sizeof *block->shared);
    for (size_t i = 0; i < launch->shared_count; i++) {
        SharedObject object = launch->shared[i];
        block->shared[i] =
            (Region){.base = SHARED_BASE + window_address(object.window) + object.skew,
                     .size = object.size,
                     .bytes = must_calloc(object.size, 1),
                     .tags = must_calloc(object.size, 1),
                     .kind = REGION_SHARED,
                     .name = object.name};
    }
    return block;
}

void block_start(Launch *launch, Block *block, uint64_t number) {
    block->number = number;
    block->index = unflatten(number, launch->request.grid);
    block->slice = FIRST_SLICE;
    block->has_stored = false;
    block->accesses = 0;
    memset(block->barriers, 0, sizeof block->barriers);
    for (size_t i = 0; i < launch->shared_count; i++) {
        Region *region = &block->shared[i];
        bool is_reserved = launch->shared[i].window == RESERVED_WINDOW;
        memset(region->bytes, is_reserved ? 0 : GARBAGE_BYTE, region->size);
        memset(region->tags, is_reserved ? TAG_DEFINED : TAG_UNWRITTEN, region->size);
    }
    for (unsigned i = 0; i < launch->warp_count; i++)
        warp_start(launch, &block->warps[i]);
    order_block_began(block);
}

void block_free(const Launch *launch, Block *block) {
    for (unsigned i = 0; i < launch->warp_count; i++)
        warp_free(&block->warps[i]);
    for (size_t i = 0; i < launch->shared_count; i++) {
        free(block->shared[i].bytes);
        free(block->shared[i].tags);
        region_forget_history(&block->shared[i]);
    }
    free(block->warps);
    free(block->shared);
    free(block);
}

static unsigned states_in(const Launch *launch, const Block *block) {
    unsigned states = 0;
    for (const Warp *warp = block->warps; warp < block->warps + launch->warp_count; warp++)
        for (unsigned i = 0; i < warp->path_count; i++)
            states |= 1U << warp->paths[i].state;
    return states;
}

/* Every path waits, at a _sync instruction or at a barrier. */
static void report_stuck(Launch *launch, Block *block) {
    Cursor stuck = {0};
    for (Warp *warp = block->warps + launch->warp_count; warp-- > block->warps;)
        for (const Path *path = warp->paths + warp->path_count; path-- > warp->paths;)
            if (!stuck.op || stuck.op->form.opcode == OP_BARRIER ||
                path->state == PATH_AT_COLLECTIVE)
                stuck = cursor_at(launch, warp, path);
    if (stuck.op && stuck.op->form.opcode != OP_BARRIER)
        report_absent_lanes(&stuck, awaited_lanes(&stuck));
    else
        report_stuck_barrier(&stuck);
    launch->fault = FAULT_NO_PROGRESS;
}

/* The slice is shared out, so that a warp in a long loop cannot keep the others from running. */
static void run_warps(Launch *launch, Block *block) {
    bool is_reversed = settings()->schedule.reverses_blocks;
    for (unsigned i = 0; i < launch->warp_count && !launch->fault; i++) {
        launch->deadline = launch->steps + block->slice / launch->warp_count;
        warp_run(launch, &block->warps[is_reversed ? launch->warp_count - 1 - i : i]);
    }
}

Turn block_run(Launch *launch, Block *block, uint64_t last_step) {
    uint64_t started = launch->steps;
    if (block->slice > last_step - started)
        block->slice = last_step - started;
    block->gives_way = false;
    order_block_resumed(block);
    unsigned quiet_barriers = 0;
    while (launch->steps - started < block->slice) {
        uint64_t changes = launch->changes;
        uint64_t steps = launch->steps;
        run_warps(launch, block);
        unsigned states = states_in(launch, block);
        bool is_quiet = launch->changes == changes;
        if (launch->fault || states == 0)
            return TURN_FINISHED;
        if (block->gives_way)
            return TURN_PREEMPTED;
        if (states & 1U << PATH_AT_BARRIER &&
            release_barriers(launch, block, states == 1U << PATH_AT_BARRIER)) {
            /* A loop with a barrier in it may be waiting too, or may never end. */
            quiet_barriers = is_quiet ? quiet_barriers + 1 : 0;
            if (quiet_barriers == 60)
                return TURN_WAITING;
        } else if (!(states & 1U << PATH_YIELDED)) {
            report_stuck(launch, block);
            return TURN_FINISHED;
        } else if (is_quiet && launch->steps - steps < block->slice / launch->warp_count) {
            return TURN_WAITING;
        }
    }
    block->slice *= 2;
    return TURN_EXPIRED;
}

static uint64_t hash_words(uint64_t hash, const void *memory, size_t bytes) {
    for (size_t at = 0; at + sizeof hash <= bytes; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)memory + at, sizeof word);
        hash = hash_mix(hash, word);
    }
    return hash;
}

uint64_t block_fingerprint(const Launch *launch, const Block *block) {
    uint64_t hash = 0;
    for (const Warp *warp = block->warps; warp < block->warps + launch->warp_count; warp++) {
        for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
            hash += hash_mix(hash_mix(path->frame->route + warp->index, path->lanes),
                             (uintptr_t)path->at);
        if (!warp->live)
            continue;
        hash = hash_words(hash, warp->registers, warp->register_capacity * sizeof(Lanes));
        hash = hash_words(hash, warp->stack.bytes, (size_t)WARP_SIZE * warp->stack_stride);
    }
    return hash;
}
