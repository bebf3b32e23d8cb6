/* A block's barriers: those that wait for all of its live threads, and those with a thread count,
 * which count whole warps and wait in vain for one that has exited. */
#include "machine/execute.h"

#include "machine/settings.h"

#define ALL_WARPS UINT32_MAX

/* Steps through every path of some warps, which have a bit each. Start with the rest zeroed. */
typedef struct {
    uint32_t warps;
    unsigned warp, next;
    Path *path;
    Cursor cursor;
} Walk;

static bool walk_paths(Launch *launch, Block *block, Walk *walk) {
    for (; walk->warp < launch->warp_count; walk->warp++, walk->next = 0) {
        Warp *warp = &block->warps[walk->warp];
        if (walk->warps >> walk->warp & 1 && walk->next < warp->path_count) {
            walk->path = &warp->paths[walk->next++];
            walk->cursor = cursor_at(launch, warp, walk->path);
            return true;
        }
    }
    return false;
}

static uint32_t uniform_operand(const Cursor *cursor, unsigned position) {
    Lanes scratch;
    Operand operand = cursor->op->sources[position];
    return (uint32_t)read_operand(cursor, operand, &scratch)->at[first_lane(cursor->lanes)];
}

static unsigned number_of(const Cursor *cursor) {
    return uniform_operand(cursor, 0) % BARRIER_COUNT;
}

static bool may_meet(const Cursor *a, const Cursor *b) {
    bool is_same = a->op == b->op && a->frame->route == b->frame->route;
    return number_of(a) == number_of(b) &&
           (is_same || (!is_aligned_barrier(a->op) && !is_aligned_barrier(b->op) &&
                        a->op->form.mode == b->op->form.mode));
}

/* Threads at different barriers are reported, and then let through as a GPU would. Returns the
 * first of them. */
static Cursor compare_barriers(Launch *launch, Block *block, uint32_t warps) {
    Cursor first = {0};
    for (Walk walk = {.warps = warps}; walk_paths(launch, block, &walk);) {
        if (!first.op)
            first = walk.cursor;
        else if (!may_meet(&first, &walk.cursor))
            report_divergent_barrier(&first, &walk.cursor);
    }
    return first;
}

static void let_through(Launch *launch, Block *block, uint32_t warps) {
    uint64_t arrived = 0;
    uint64_t agreed = 0;
    for (Walk walk = {.warps = warps}; walk_paths(launch, block, &walk);) {
        const Cursor *cursor = &walk.cursor;
        if (cursor->op->result_count == 0)
            continue;
        Lanes scratch;
        Operand vote = cursor->op->sources[cursor->op->source_count - 1];
        require_defined(cursor, vote, USE_BRANCH);
        arrived += lane_count(cursor->lanes);
        agreed += lane_count(lanes_true(read_operand(cursor, vote, &scratch)) & cursor->lanes);
    }
    for (Walk walk = {.warps = warps}; walk_paths(launch, block, &walk);) {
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

static void release_whole_block(Launch *launch, Block *block) {
    Cursor first = compare_barriers(launch, block, ALL_WARPS);
    if (settings()->schedule.forbids_skipped_barriers && !is_library_kernel(launch))
        report_any_exit(launch, block, &first);
    if (launch->is_recorded)
        record_barrier(&first);
    let_through(launch, block, ALL_WARPS);
    order_barrier(block);
}

static bool is_at_counted_barrier(const Warp *warp) {
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state != PATH_AT_BARRIER || !is_counted_barrier(path->at))
            return false;
    return warp->path_count > 0;
}

/* Counts the warp, unless it is counted already. Returns the warps that this lets go. */
static uint32_t arrive(Launch *launch, Warp *warp) {
    Block *block = warp->block;
    uint32_t own = 1U << warp->index;
    Cursor cursor = cursor_at(launch, warp, warp->paths);
    unsigned number = number_of(&cursor);
    CountedBarrier *barrier = &block->barriers[number];
    if (barrier->waiting & own)
        return 0;
    uint32_t threads = uniform_operand(&cursor, 1);
    if (threads == 0 || threads % WARP_SIZE)
        report_unsupported_in_kernel(&cursor, "a count that is not of whole warps in",
                                     cursor.op->spelling);
    compare_barriers(launch, block, own);
    order_arrive(&cursor, number);
    uint32_t leaving = cursor.op->form.flags & FLAG_ONLY_ARRIVES ? own : 0;
    barrier->waiting |= own & ~leaving;
    if (++barrier->arrivals * WARP_SIZE >= threads) {
        order_depart(block, number, barrier->waiting);
        leaving |= barrier->waiting;
        *barrier = (CountedBarrier){0};
    }
    let_through(launch, block, leaving);
    return leaving;
}

bool release_barriers(Launch *launch, Block *block, bool all_wait) {
    uint32_t counted = 0;
    for (const Warp *warp = block->warps; warp < block->warps + launch->warp_count; warp++)
        counted |= (uint32_t)is_at_counted_barrier(warp) << warp->index;
    uint32_t released = 0;
    FOR_EACH_LANE (index, counted)
        if (!(released >> index & 1))
            released |= arrive(launch, &block->warps[index]);
    if (counted || !all_wait)
        return released != 0;
    release_whole_block(launch, block);
    return true;
}
