/* Running one warp. Of its paths the one at the lowest rank goes first, and paths that meet are
 * merged. A path that only waits for another thread yields, so every lane gets its turn. */
#include "machine/execute.h"

#include "base/alloc.h"

#include <stdlib.h>

void warp_start(Launch *launch, Warp *warp) {
    const Function *kernel = launch->request.kernel;
    warp->live = lanes_of_warp(launch, warp);
    warp->root = (Frame){.function = kernel, .place = kernel->place, .next = warp->root.next};
    warp->paths[0] = (Path){warp->live, PATH_READY, kernel->code, &warp->root};
    warp->path_count = 1;
    warp->polled = warp->polled_before = 0;
    warp->may_hold_lock = warp->was_preempted = false;
    warp->shared_loaders = 0;
    warp->vast_position = 0;
    if (warp->is_tainted)
        memset(warp->taints, 0, warp->register_capacity * sizeof *warp->taints);
    warp->is_tainted = false;
    bool is_new = !warp->registers;
    enter_frame(launch, warp, &warp->root, warp->live);
    if (is_new)
        compute_invariants(launch, warp);
}

void warp_free(Warp *warp) {
    for (Frame *frame = warp->root.next, *next = NULL; frame; frame = next) {
        next = frame->next;
        free(frame);
    }
    free(warp->registers);
    free(warp->taints);
    free(warp->stack.bytes);
    free(warp->stack.tags);
}

void note_poll(const Cursor *cursor, uint64_t address, uint64_t value) {
    cursor->warp->polled = hash_mix(hash_mix(cursor->warp->polled, address), value) | 1;
    cursor->launch->polls++;
}

static bool runs_before(const Path *a, const Path *b) {
    Path first = *a;
    Path second = *b;
    while (first.frame != second.frame) {
        Path *deeper = first.frame->depth >= second.frame->depth ? &first : &second;
        deeper->at = deeper->frame->call;
        deeper->frame = deeper->frame->parent;
    }
    if (first.at == second.at)
        return a->frame->depth < b->frame->depth;
    return first.at->rank < second.at->rank;
}

/* Merges the paths that have met and drops those with no lanes left. */
static void tidy_paths(Warp *warp) {
    for (unsigned i = warp->path_count; i-- > 0;) {
        Path *path = &warp->paths[i];
        for (Path *earlier = warp->paths; earlier < path && path->lanes; earlier++) {
            if (earlier->at == path->at && earlier->frame == path->frame &&
                earlier->state == path->state) {
                earlier->lanes |= path->lanes;
                path->lanes = 0;
            }
        }
        if (!path->lanes)
            *path = warp->paths[--warp->path_count];
    }
}

static Path *next_path(Launch *launch, Warp *warp) {
    tidy_paths(warp);
    for (unsigned i = 0; i < warp->path_count; i++) {
        if (warp->paths[i].state == PATH_AT_COLLECTIVE) {
            complete_collectives(launch, warp);
            tidy_paths(warp);
            break;
        }
    }
    Path *best = NULL;
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == PATH_READY && (!best || runs_before(path, best)))
            best = path;
    return best;
}

static void note_loop(const Cursor *cursor, const Instruction *head) {
    Launch *launch = cursor->launch;
    uint32_t depth = cursor->frame->depth;
    if (depth > launch->loop.depth ||
        (depth == launch->loop.depth && head->rank >= launch->loop.rank))
        return;
    launch->loop.depth = depth;
    launch->loop.rank = head->rank;
    launch->loop.place = cursor_place(cursor);
    launch->loop.block = cursor->warp->block->number;
    launch->loop.thread = thread_of(cursor->warp, first_lane(cursor->lanes));
}

/* Moves a path on. Going back in rank is a loop's next round, and the moment to yield. */
static inline void advance(const Cursor *cursor, Path *path, const Instruction *to) {
    path->at = to;
    if (to->rank > cursor->op->rank)
        return;
    Warp *warp = cursor->warp;
    if (cursor->launch->looks_endless)
        note_loop(cursor, to);
    if (warp->polled) {
        path->state = warp->polled == warp->polled_before ? PATH_YIELDED : path->state;
        warp->polled_before = warp->polled;
        warp->polled = 0;
    }
    if (cursor->launch->steps >= cursor->launch->deadline)
        path->state = PATH_YIELDED;
}

static void branch_by_index(Cursor *cursor, Path *path) {
    const Instruction *op = cursor->op;
    Lanes scratch;
    require_defined(cursor, op->sources[0], USE_BRANCH);
    const Lanes *indices = read_operand(cursor, op->sources[0], &scratch);
    uint32_t index = (uint32_t)indices->at[first_lane(path->lanes)];
    LaneMask others = 0;
    FOR_EACH_LANE (lane, path->lanes)
        others |= (uint32_t)indices->at[lane] != index ? lane_bit(lane) : 0;
    if (others)
        split_path(cursor->warp, path, others);
    const Function *function = cursor->frame->function;
    if (index < op->target_count) {
        advance(cursor, path, &function->code[function->jump_targets[op->target + index]]);
    } else {
        report_trap(cursor);
        cursor->launch->fault = FAULT_TRAP;
    }
}

static void transfer_control(Cursor *cursor, Path *path) {
    const Instruction *op = cursor->op;
    if (cursor->lanes != path->lanes) {
        counts_here(cursor)->divergent_branches++;
        advance(cursor, split_path(cursor->warp, path, path->lanes & ~cursor->lanes), op + 1);
    }
    switch (op->form.opcode) {
    case OP_BRA: advance(cursor, path, &cursor->frame->function->code[op->target]); break;
    case OP_BRX: branch_by_index(cursor, path); break;
    case OP_CALL: execute_call(cursor, path); break;
    case OP_RET: execute_return(cursor, path); break;
    case OP_EXIT: execute_exit(cursor, path); break;
    case OP_BARRIER: path->state = PATH_AT_BARRIER; break;
    case OP_TRAP:
        report_trap(cursor);
        cursor->launch->fault = FAULT_TRAP;
        break;
    default: path->state = PATH_AT_COLLECTIVE;
    }
}

VECTORISED static LaneMask guarded_lanes(Cursor *cursor) {
    Operand guard = cursor->op->guard;
    require_defined(cursor, guard, USE_BRANCH);
    LaneMask truth = lanes_true(&cursor->registers[guard.index]);
    return cursor->lanes & (guard.negated ? ~truth : truth);
}

/* Blocks would otherwise run one after another, and a broken lock would never be put to the test.
 * So the first store after an atomic that may have taken one waits for others to have a turn. */
static bool is_preempted(const Cursor *cursor) {
    Warp *warp = cursor->warp;
    Form form = cursor->op->form;
    bool stores = form.opcode == OP_ST || (form.opcode == OP_ATOM && form.mode == MODE_EXCH);
    if (warp->was_preempted || !stores || form.space > SPACE_GLOBAL)
        return false;
    Lanes scratch;
    const Lanes *addresses = read_operand(cursor, cursor->op->sources[0], &scratch);
    if (space_of(addresses->at[first_lane(cursor->lanes)]) != SPACE_GLOBAL)
        return false;
    warp->was_preempted = warp->block->gives_way = true;
    return true;
}

/* In place of a barrier: between storing to shared memory and loading from it, the others catch up.
 * Each lane has its own record, or a path that loads and one that stores would stop each other. */
static bool waits_for_others(const Cursor *cursor) {
    Form form = cursor->op->form;
    if (form.space != SPACE_SHARED || (form.opcode != OP_LD && form.opcode != OP_ST))
        return false;
    LaneMask *loaders = &cursor->warp->shared_loaders;
    LaneMask turning = cursor->lanes & (form.opcode == OP_LD ? ~*loaders : *loaders);
    if (!turning)
        return false;
    *loaders ^= turning;
    cursor->launch->changes++;
    return true;
}

/* Most instructions need none of the care that run_path() takes. */
static inline void run_straight(Cursor *cursor, Path *path) {
    Launch *launch = cursor->launch;
    uint64_t threads = lane_count(cursor->lanes = path->lanes);
    const Instruction *op = path->at;
    do {
        cursor->op = op;
        SimCounts *counts = counts_here(cursor);
        uint64_t began = launch->steps, steps = began;
        for (bool goes_on = true; goes_on; goes_on = op++->shares_line && !launch->fault) {
            steps++;
            if (op->is_invariant)
                continue;
            launch->steps = steps;
            cursor->op = op;
            op->execute(cursor);
        }
        launch->steps = steps;
        counts->instructions += steps - began;
        counts->thread_instructions += (steps - began) * threads;
    } while (op->is_straight && !op->may_rejoin && !launch->fault);
    path->at = op;
}

/* Runs a path until another might be due. False if the warp's turn is over. */
static bool run_path(Launch *launch, Warp *warp, Path *path) {
    Cursor cursor = cursor_at(launch, warp, path);
    if (warp->block->timing)
        timing_jump(&cursor, path->at);
    bool looks_at_each = launch->is_debugged || launch->supplies_barriers;
    do {
        if (path->at->is_straight && !looks_at_each && !warp->may_hold_lock) {
            run_straight(&cursor, path);
            continue;
        }
        if (launch->is_debugged && debugger_holds(warp, path)) {
            path->state = PATH_YIELDED;
            break;
        }
        const Instruction *op = cursor.op = path->at;
        SimCounts *counts = counts_here(&cursor);
        launch->steps++;
        counts->instructions++;
        counts->thread_instructions += lane_count(path->lanes);
        counts->branches += op->form.opcode == OP_BRA;
        cursor.lanes = path->lanes;
        if (op->guard.kind != OPERAND_NONE)
            cursor.lanes = guarded_lanes(&cursor);
        if (cursor.lanes && op->form.opcode >= OP_BRA) {
            transfer_control(&cursor, path);
            if (op->form.opcode != OP_BRA)
                break;
            if (warp->block->timing || launch->steps >= launch->times_from)
                timing_jump(&cursor, path->at);
            continue;
        }
        if (cursor.lanes) {
            if (warp->may_hold_lock && is_preempted(&cursor))
                return false;
            if (launch->supplies_barriers && waits_for_others(&cursor)) {
                path->state = PATH_YIELDED;
                break;
            }
            op->execute(&cursor);
        }
        advance(&cursor, path, op + 1);
    } while (path->state == PATH_READY && !launch->fault &&
             (warp->path_count == 1 || !path->at->may_rejoin));
    return !launch->fault;
}

void warp_run(Launch *launch, Warp *warp) {
    for (unsigned i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == PATH_YIELDED)
            warp->paths[i].state = PATH_READY;
    for (Path *path = NULL; (path = next_path(launch, warp));)
        if (!run_path(launch, warp, path))
            return;
}
