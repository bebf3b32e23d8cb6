#include "debug/points.h"

#include "machine/execute.h"

#include <stdlib.h>

enum { MAX_POINTS = MESSAGE_BYTES / 16 };

static Point points[MAX_POINTS];
static size_t point_count;

static struct {
    Point point;
    Thread thread;
} touched[MAX_POINTS];
static size_t touched_count;

#define FOR_EACH_POINT(point)                                                                      \
    for (const Point *(point) = points; (point) < points + point_count; (point)++)

void set_points(const char *packets) {
    static char text[MESSAGE_BYTES];
    memcpy(text, packets, strlen(packets) + 1);
    point_count = 0;
    for (char *at = strchr(text, 'Z'); at && point_count < MAX_POINTS; at = strchr(at, 'Z')) {
        Point point = {.kind = (PointKind)strtoul(at + 1, &at, 16)};
        point.kind = point.kind == POINT_HARDWARE_BREAK ? POINT_BREAK : point.kind;
        point.address = strtoull(at + 1, &at, 16);
        point.size = strtoull(at + 1, &at, 16);
        point.conditions = strncmp(at, ";X", 2) == 0 ? at + 1 : NULL;
        points[point_count++] = point;
    }
}

const Point *breakpoint_at(uint64_t address) {
    FOR_EACH_POINT (point)
        if (point->kind == POINT_BREAK && point->address == address)
            return point;
    return NULL;
}

bool awaits_return(void) {
    FOR_EACH_POINT (point)
        if (point->kind == POINT_BREAK && point->address & PC_RETURNED)
            return true;
    return false;
}

/* `break KERNEL` names the host's stub as well, and then the kernel's own breakpoint decides. */
bool awaits_entry(const Function *kernel, uint64_t address) {
    bool awaits = false;
    FOR_EACH_POINT (point)
        awaits |= point->kind == POINT_ENTRY && point->address == address;
    for (size_t i = kernel->body_start; awaits && i < kernel->code_count; i++) {
        awaits = !breakpoint_at(address + code_offset(kernel, i));
        if (kernel->code[i].place && kernel->code[i].place != kernel->place)
            break; /* its first statement */
    }
    return awaits;
}

const Point *watch_on_frame(void) {
    FOR_EACH_POINT (point)
        if (point->kind == POINT_WRITE && point->address >= STACK_BASE &&
            point->address < STACK_TOP && point->address % FRAME_BYTES >= FRAME_LOCALS)
            return point;
    return NULL;
}

static LaneMask lanes_touching(const Cursor *cursor, const Point *point) {
    const Instruction *op = cursor->op;
    Opcode opcode = op->form.opcode;
    /* These are taken to write everywhere, and gdb sees whether the value has changed. */
    if (opcode == OP_CP_ASYNC || opcode == OP_MATRIX)
        return point->kind == POINT_WRITE ? cursor->lanes : 0;
    if ((opcode != OP_LD && opcode != OP_ST && opcode != OP_ATOM) ||
        (opcode == OP_LD && point->kind == POINT_WRITE) ||
        (opcode == OP_ST && point->kind == POINT_READ))
        return 0;
    Lanes scratch;
    const Lanes *bases = read_operand(cursor, op->sources[0], &scratch);
    uint64_t size = (uint64_t)type_bytes(op->form.type) * (op->form.vector ? op->form.vector : 1);
    LaneMask lanes = 0;
    FOR_EACH_LANE (lane, cursor->lanes) {
        uint64_t address = bases->at[lane] + (uint64_t)op->offsets[0];
        address = op->form.space == SPACE_SHARED ? SHARED_BASE + (uint32_t)address : address;
        if (address < point->address + point->size && point->address < address + size)
            lanes |= lane_bit(lane);
    }
    return lanes;
}

void note_watched_accesses(const Cursor *cursor, Thread focus) {
    const Warp *warp = cursor->warp;
    FOR_EACH_POINT (point) {
        bool is_shared = space_of(point->address) == SPACE_SHARED;
        if (point->kind < POINT_WRITE || point->kind > POINT_ACCESS ||
            (point->address >= CODE_BASE && point->address < STACK_TOP) ||
            (is_shared && warp->block->number != focus.block))
            continue;
        LaneMask lanes = lanes_touching(cursor, point);
        if (!lanes || touched_count == MAX_POINTS)
            continue;
        bool has_focus = warp == warp_of(focus) && lanes & lane_bit(lane_of(focus));
        unsigned lane = has_focus ? lane_of(focus) : first_lane(lanes);
        touched[touched_count].point = *point;
        touched[touched_count++].thread = (Thread){warp->block->number, thread_of(warp, lane), 0};
    }
}

bool take_watched_access(Point *point, Thread *thread) {
    if (touched_count == 0)
        return false;
    *point = touched[--touched_count].point;
    *thread = touched[touched_count].thread;
    return true;
}
