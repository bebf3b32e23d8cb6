/* The _sync instructions of a warp. A lane waits until every live lane in its mask has come to an
 * instruction of the same kind, which need not be the same instruction. */
#include "machine/arithmetic.h"
#include "machine/execute.h"

/* The operands of all lanes that wait at one kind of instruction. */
typedef struct {
    Lanes values;
    LaneMask masks[WARP_SIZE];
    LaneMask arrived, ready;
    Taint taint;
} Meeting;

static Operand mask_operand(const Instruction *op) {
    return op->sources[op->source_count - 1];
}

static bool waits_like(const Path *path, Form form) {
    return path->state == PATH_AT_COLLECTIVE && path->at->form.opcode == form.opcode &&
           path->at->form.mode == form.mode && path->at->form.type == form.type;
}

LaneMask awaited_lanes(const Cursor *cursor) {
    Lanes scratch;
    const Lanes *masks = read_operand(cursor, mask_operand(cursor->op), &scratch);
    LaneMask named = 0;
    FOR_EACH_LANE (lane, cursor->lanes)
        named |= (LaneMask)masks->at[lane];
    return named & cursor->warp->live & ~cursor->lanes;
}

/* Lanes that come together and name each other must agree on who else takes part. */
static void compare_masks(const Cursor *cursor, const Meeting *meeting) {
    const LaneMask *masks = meeting->masks;
    for (LaneMask rest = cursor->lanes; rest;) {
        unsigned lane = first_lane(rest);
        LaneMask agreeing = 0;
        FOR_EACH_LANE (other, masks[lane] & cursor->lanes)
            agreeing |= (masks[other] ^ masks[lane]) & cursor->warp->live ? 0 : lane_bit(other);
        LaneMask differing = masks[lane] & cursor->lanes & ~agreeing;
        if (differing)
            report_different_masks(cursor, lane, first_lane(differing), masks);
        rest &= ~agreeing;
    }
}

static void arrive(const Cursor *cursor, Meeting *meeting) {
    Lanes scratch;
    if (cursor->op->form.opcode == OP_REDUX && is_float(cursor->op->form.type))
        report_unsupported_in_kernel(cursor, "the instruction", cursor->op->spelling);
    require_defined(cursor, mask_operand(cursor->op), USE_BRANCH);
    const Lanes *masks = read_operand(cursor, mask_operand(cursor->op), &scratch);
    FOR_EACH_LANE (lane, cursor->lanes) {
        LaneMask mask = (LaneMask)masks->at[lane];
        if (!(mask & lane_bit(lane)))
            report_outside_mask(cursor, lane, mask);
        meeting->masks[lane] = mask | lane_bit(lane);
    }
    compare_masks(cursor, meeting);
    lanes_blend(&meeting->values, read_operand(cursor, cursor->op->sources[0], &scratch),
                cursor->lanes);
    Taint taint = taint_of(cursor, cursor->op->sources[0]);
    meeting->taint.undefined |= taint.undefined;
    meeting->taint.computed |= taint.computed;
    meeting->taint.origin = taint.undefined ? taint.origin : meeting->taint.origin;
    meeting->arrived |= cursor->lanes;
}

/* A lane at another instruction is a partner only if it gave the same mask. */
static LaneMask ready_lanes(const Meeting *meeting, LaneMask path, LaneMask live) {
    LaneMask ready = path;
    FOR_EACH_LANE (lane, path)
        FOR_EACH_LANE (other, meeting->masks[lane] & live & ~path)
            if (!(meeting->arrived & lane_bit(other)) ||
                meeting->masks[other] != meeting->masks[lane])
                ready &= ~lane_bit(lane);
    return ready;
}

/* The lane to read from, or -1 if that is outside the lane's segment. */
static int shuffle_source(Mode mode, int lane, uint64_t b, uint64_t c) {
    int delta = (int)(b & 31);
    int segment = (int)(c >> 8 & 31);
    int limit = (lane & segment) | ((int)(c & 31) & ~segment);
    int source = mode == MODE_UP     ? lane - delta
                 : mode == MODE_DOWN ? lane + delta
                 : mode == MODE_BFLY ? lane ^ delta
                                     : (lane & segment) | (delta & ~segment);
    return (mode == MODE_UP ? source >= limit : source <= limit) ? source : -1;
}

static Taint shuffle(const Cursor *cursor, const Meeting *meeting, Lanes results[2]) {
    Lanes scratch[2];
    require_defined(cursor, cursor->op->sources[1], USE_ADDRESS);
    const Lanes *b = read_operand(cursor, cursor->op->sources[1], &scratch[0]);
    const Lanes *c = read_operand(cursor, cursor->op->sources[2], &scratch[1]);
    Taint taint = {.origin = meeting->taint.origin};
    FOR_EACH_LANE (lane, cursor->lanes) {
        int wanted = shuffle_source(cursor->op->form.mode, (int)lane, b->at[lane], c->at[lane]);
        unsigned source = wanted < 0 ? lane : (unsigned)wanted;
        bool is_present = meeting->masks[lane] & meeting->arrived & lane_bit(source);
        results[0].at[lane] = is_present ? meeting->values.at[source] : 0;
        results[1].at[lane] = wanted >= 0;
        if (!is_present)
            taint.origin = origin_of_shuffle(cursor, lane, source);
        if (!is_present || (meeting->taint.undefined & lane_bit(source)))
            taint.undefined |= lane_bit(lane);
        if (!is_present || (meeting->taint.computed & lane_bit(source)))
            taint.computed |= lane_bit(lane);
    }
    return taint;
}

static uint64_t vote(Mode mode, LaneMask truth, LaneMask members) {
    switch (mode) {
    case MODE_ALL: return truth == members;
    case MODE_ANY: return truth != 0;
    case MODE_UNI: return truth == members || truth == 0;
    default: return truth;
    }
}

static LaneMask matching(const Meeting *meeting, unsigned lane, LaneMask members, Width width) {
    LaneMask same = 0;
    FOR_EACH_LANE (other, members)
        if (((meeting->values.at[other] ^ meeting->values.at[lane]) & width.mask) == 0)
            same |= lane_bit(other);
    return same;
}

static uint64_t reduce(const Meeting *meeting, LaneMask members, Form form) {
    Width width = width_of(form.type);
    uint64_t total = meeting->values.at[first_lane(members)];
    FOR_EACH_LANE (lane, members & (members - 1)) {
        uint64_t value = meeting->values.at[lane];
        switch (form.mode) {
        case MODE_ADD: total += value; break;
        case MODE_MIN: total = is_less(value, total, width) ? value : total; break;
        case MODE_MAX: total = is_less(total, value, width) ? value : total; break;
        case MODE_AND: total &= value; break;
        case MODE_OR: total |= value; break;
        default: total ^= value;
        }
    }
    return total;
}

/* vote, match and redux: a result drawn from all the lanes in the mask. */
static Taint combine(const Cursor *cursor, const Meeting *meeting, Lanes results[2]) {
    Form form = cursor->op->form;
    LaneMask truth = lanes_true(&meeting->values);
    Taint taint = {.origin = meeting->taint.origin};
    FOR_EACH_LANE (lane, cursor->lanes) {
        LaneMask members = meeting->masks[lane] & meeting->arrived;
        uint64_t *result = &results[0].at[lane];
        if (form.opcode == OP_VOTE) {
            *result = vote(form.mode, truth & members, members);
        } else if (form.opcode == OP_REDUX) {
            *result = reduce(meeting, members, form);
        } else {
            *result = matching(meeting, lane, members, width_of(form.type));
            results[1].at[lane] = *result == members;
            *result = form.mode == MODE_ALL && *result != members ? 0 : *result;
        }
        /* The undefined bits of a ballot or a match may well be masked off later. */
        if (form.opcode == OP_REDUX && (meeting->taint.undefined & members))
            taint.computed = taint.undefined |= lane_bit(lane);
    }
    return taint;
}

static void finish(const Cursor *cursor, const Meeting *meeting) {
    const Instruction *op = cursor->op;
    Lanes results[2] = {0};
    counts_here(cursor)->shuffles += op->form.opcode == OP_SHFL ? lane_count(cursor->lanes) : 0;
    Taint taint = (op->form.opcode == OP_SHFL ? shuffle : combine)(cursor, meeting, results);
    write_result(cursor, op->results[0], &results[0]);
    write_result(cursor, op->results[1], &results[1]);
    set_taint(cursor, op->results[0], cursor->lanes, taint);
    set_taint(cursor, op->results[1], cursor->lanes, (Taint){0});
}

static void meet(Launch *launch, Warp *warp, Form form) {
    Meeting meeting = {0};
    Path *end = warp->paths + warp->path_count;
    for (Path *path = warp->paths; path < end; path++) {
        Cursor cursor = cursor_at(launch, warp, path);
        if (waits_like(path, form))
            arrive(&cursor, &meeting);
    }
    for (Path *path = warp->paths; path < end; path++)
        if (waits_like(path, form))
            meeting.ready |= ready_lanes(&meeting, path->lanes, warp->live);
    for (Path *path = warp->paths; path < end; path++) {
        if (!(path->lanes & meeting.ready))
            continue;
        if (path->lanes & ~meeting.ready)
            split_path(warp, path, path->lanes & ~meeting.ready);
        Cursor cursor = cursor_at(launch, warp, path);
        if (form.opcode == OP_MATRIX)
            execute_matrices(&cursor);
        else if (form.opcode != OP_SYNCWARP)
            finish(&cursor, &meeting);
        path->state = PATH_READY;
        path->at++;
    }
    for (LaneMask rest = form.opcode == OP_SYNCWARP ? meeting.ready : 0; rest;) {
        LaneMask group = meeting.masks[first_lane(rest)];
        /* Lanes that have exited hold nothing up, and what they did is done. */
        order_warp_sync(warp, group & (meeting.ready | ~warp->live));
        rest &= ~group;
    }
}

void complete_collectives(Launch *launch, Warp *warp) {
    for (unsigned i = 0, count = warp->path_count; i < count; i++)
        if (warp->paths[i].state == PATH_AT_COLLECTIVE)
            meet(launch, warp, warp->paths[i].at->form);
}
