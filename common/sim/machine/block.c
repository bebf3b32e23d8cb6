/* Running one block: its warps in turn, and its barriers. */
#include "machine/execute.h"

#include "base/alloc.h"
#include "machine/settings.h"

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

void block_start(const Launch *launch, Block *block, uint64_t number) {
    block->number = number;
    block->index = unflatten(number, launch->request.grid);
    block->slice = FIRST_SLICE;
    block->has_stored = false;
    block->accesses = 0;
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

/* Steps through every path of a block. Start with a zeroed walk. */
typedef struct {
    unsigned warp, next;
    Path *path;
    Cursor cursor;
} Walk;

static bool walk_paths(Launch *launch, Block *block, Walk *walk) {
    for (; walk->warp < launch->warp_count; walk->warp++, walk->next = 0) {
        Warp *warp = &block->warps[walk->warp];
        if (walk->next < warp->path_count) {
            walk->path = &warp->paths[walk->next++];
            walk->cursor = cursor_at(launch, warp, walk->path);
            return true;
        }
    }
    return false;
}

static bool same_barrier(const Cursor *a, const Cursor *b) {
    return a->op == b->op && a->frame->route == b->frame->route;
}

static void report_any_exit(const Launch *launch, const Block *block, const Cursor *waiting) {
    for (const Warp *warp = block->warps; warp < block->warps + launch->warp_count; warp++) {
        LaneMask gone = lanes_of_warp(launch, warp) & ~warp->live;
        if (gone) {
            report_skipped_barrier(waiting, thread_of(warp, first_lane(gone)));
            return;
        }
    }
}

/* Threads at different barriers are reported, and then let through as a GPU would. */
static void release_barrier(Launch *launch, Block *block) {
    Cursor first = {0};
    uint64_t arrived = 0;
    uint64_t agreed = 0;
    for (Walk walk = {0}; walk_paths(launch, block, &walk);) {
        const Cursor *cursor = &walk.cursor;
        if (!first.op)
            first = *cursor;
        else if (!same_barrier(&first, cursor))
            report_divergent_barrier(&first, cursor);
        if (cursor->op->result_count == 0)
            continue;
        Lanes scratch;
        require_defined(cursor, cursor->op->sources[1], USE_BRANCH);
        const Lanes *votes = read_operand(cursor, cursor->op->sources[1], &scratch);
        arrived += lane_count(cursor->lanes);
        agreed += lane_count(lanes_true(votes) & cursor->lanes);
    }
    if (settings()->schedule.forbids_skipped_barriers && !is_library_kernel(launch))
        report_any_exit(launch, block, &first);
    for (Walk walk = {0}; walk_paths(launch, block, &walk);) {
        const Instruction *op = walk.cursor.op;
        if (op->result_count) {
            Mode mode = op->form.mode;
            Lanes result;
            lanes_fill(&result, mode == MODE_POPC  ? agreed
                                : mode == MODE_AND ? agreed == arrived
                                                   : agreed > 0);
            write_result(&walk.cursor, op->results[0], &result);
            set_taint(&walk.cursor, op->results[0], walk.cursor.lanes, (Taint){0});
        }
        counts_here(&walk.cursor)->barriers += lane_count(walk.cursor.lanes);
        walk.path->state = PATH_READY;
        walk.path->at++;
    }
    order_barrier(block);
}

static unsigned states_in(const Launch *launch, const Block *block) {
    unsigned states = 0;
    for (const Warp *warp = block->warps; warp < block->warps + launch->warp_count; warp++)
        for (unsigned i = 0; i < warp->path_count; i++)
            states |= 1U << warp->paths[i].state;
    return states;
}

static void report_stuck_collective(Launch *launch, Block *block) {
    Walk walk = {0};
    while (walk_paths(launch, block, &walk) && walk.path->state != PATH_AT_COLLECTIVE) {
    }
    report_absent_lanes(&walk.cursor, awaited_lanes(&walk.cursor));
    launch->fault = FAULT_NO_PROGRESS;
}

/* The slice is shared out, so that a warp in a long loop cannot keep the others from running. */
static void run_warps(Launch *launch, Block *block) {
    for (unsigned i = 0; i < launch->warp_count && !launch->fault; i++) {
        launch->deadline = launch->steps + block->slice / launch->warp_count;
        warp_run(launch, &block->warps[i]);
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
        if (states == 1U << PATH_AT_BARRIER) {
            release_barrier(launch, block);
            /* A loop with a barrier in it may be waiting too, or may never end. */
            quiet_barriers = is_quiet ? quiet_barriers + 1 : 0;
            if (quiet_barriers == 60)
                return TURN_WAITING;
        } else if (!(states & 1U << PATH_YIELDED)) {
            report_stuck_collective(launch, block);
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
