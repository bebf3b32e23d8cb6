/* Calls, returns and exits. A callee's registers and locals lie above its caller's; lanes that are
 * in different calls may use the same places, since each lane has its own column. */
#include "machine/execute.h"

#include "base/alloc.h"
#include "machine/services.h"

#include <stdlib.h>

/* PTX does not say how much stack a call takes on a GPU, so this errs towards allowing it. */
static size_t max_call_depth(void) {
    enum { ALWAYS_ALLOWED = 2048, LEAST_FRAME_BYTES = 8 };
    size_t depth = device_limits()->stack_bytes / LEAST_FRAME_BYTES;
    return depth > ALWAYS_ALLOWED ? depth : ALWAYS_ALLOWED;
}

static void reserve_registers(Warp *warp, uint32_t count) {
    if (count <= warp->register_capacity && warp->registers)
        return;
    uint32_t capacity = count > 2 * warp->register_capacity ? count : 2 * warp->register_capacity;
    Lanes *registers = must_calloc_aligned(capacity, sizeof *registers);
    Taint *taints = must_calloc(capacity, sizeof *taints);
    if (warp->registers) {
        memcpy(registers, warp->registers, warp->register_capacity * sizeof *registers);
        memcpy(taints, warp->taints, warp->register_capacity * sizeof *taints);
    }
    free(warp->registers);
    free(warp->taints);
    warp->registers = registers;
    warp->taints = taints;
    warp->register_capacity = capacity;
}

static uint8_t *restrided(uint8_t *stacks, size_t from, size_t to) {
    uint8_t *wider = must_calloc(WARP_SIZE, to);
    for (unsigned lane = 0; stacks && lane < WARP_SIZE; lane++)
        memcpy(wider + lane * to, stacks + lane * from, from);
    free(stacks);
    return wider;
}

static void reserve_stack(Warp *warp, uint32_t bytes) {
    if (bytes <= warp->stack_stride)
        return;
    uint32_t stride = bytes > 2 * warp->stack_stride ? bytes : 2 * warp->stack_stride;
    warp->stack.bytes = restrided(warp->stack.bytes, warp->stack_stride, stride);
    warp->stack.tags = restrided(warp->stack.tags, warp->stack_stride, stride);
    warp->stack_stride = stride;
}

void enter_frame(const Launch *launch, Warp *warp, Frame *frame, LaneMask lanes) {
    const Function *function = frame->function;
    frame->lanes |= lanes;
    reserve_registers(warp, frame->register_base + function->register_count);
    reserve_stack(warp, frame->stack_base + function->frame_bytes);
    FOR_EACH_LANE (lane, function->frame_bytes ? lanes : 0) {
        size_t start = (size_t)lane * warp->stack_stride + frame->stack_base;
        memset(warp->stack.bytes + start, GARBAGE_BYTE, function->frame_bytes);
        memset(warp->stack.tags + start, TAG_UNWRITTEN, function->frame_bytes);
    }
    /* Only without the optimiser does an unset register mean an unset variable. */
    LaneMask unset = launch->request.loaded->module->is_unoptimised ? lanes : 0;
    warp->is_tainted |= unset != 0;
    if (!warp->is_tainted)
        return;
    Taint *taints = warp->taints + frame->register_base;
    for (Taint *taint = taints; taint < taints + function->register_count; taint++) {
        LaneMask others = taint->undefined & ~lanes;
        *taint = (Taint){others | unset, taint->computed & ~lanes,
                         others ? taint->origin : (Tag)TAG_UNSET_VARIABLE};
    }
}

/* The frame that other lanes already have for this call, or else one that is free. */
static Frame *frame_for(const Cursor *cursor, Frame *parent, const Function *callee) {
    Warp *warp = cursor->warp;
    Frame *spare = NULL;
    for (Frame *frame = warp->root.next; frame; frame = frame->next) {
        if (!frame->lanes)
            spare = frame;
        else if (frame->parent == parent && frame->call == cursor->op && frame->function == callee)
            return frame;
    }
    if (!spare) {
        spare = must_calloc(1, sizeof *spare);
        spare->next = warp->root.next;
        warp->root.next = spare;
    }
    *spare = (Frame){.parent = parent,
                     .next = spare->next,
                     .function = callee,
                     .call = cursor->op,
                     .register_base = parent->register_base + parent->function->register_count,
                     .stack_base = parent->stack_base + parent->function->frame_bytes,
                     .depth = parent->depth + 1,
                     .place = cursor_place(cursor),
                     .route = hash_mix(parent->route, (uintptr_t)cursor->op)};
    return spare;
}

static void pass_slots(Warp *warp, LaneMask lanes, const Frame *from, Slots sources,
                       const Frame *to, Slots targets) {
    for (size_t i = 0; i < sources.count && i < targets.count; i++) {
        Slot source = sources.items[i];
        Slot target = targets.items[i];
        size_t size = source.size < target.size ? source.size : target.size;
        FOR_EACH_LANE (lane, size ? lanes : 0) {
            size_t read = (size_t)lane * warp->stack_stride + from->stack_base + source.offset;
            size_t write = (size_t)lane * warp->stack_stride + to->stack_base + target.offset;
            memcpy(warp->stack.bytes + write, warp->stack.bytes + read, size);
            memcpy(warp->stack.tags + write, warp->stack.tags + read, size);
        }
    }
}

/* Serves the lanes that agree with the first; the others stay behind and call in their turn. */
static const Function *indirect_callee(Cursor *cursor, Path *path) {
    Lanes scratch;
    require_defined(cursor, cursor->op->sources[0], USE_ADDRESS);
    const Lanes *addresses = read_operand(cursor, cursor->op->sources[0], &scratch);
    uint64_t address = addresses->at[first_lane(path->lanes)];
    FOR_EACH_LANE (lane, path->lanes)
        cursor->lanes &= addresses->at[lane] == address ? ALL_LANES : ~lane_bit(lane);
    if (cursor->lanes != path->lanes)
        split_path(cursor->warp, path, path->lanes & ~cursor->lanes);
    const Module *module = cursor->launch->request.loaded->module;
    uint64_t number = (address - FUNCTION_BASE) / 16;
    if (number < module->function_count)
        return module->functions[number];
    report_bad_call(cursor, address);
    return NULL;
}

void execute_call(Cursor *cursor, Path *path) {
    const CallSite *call = cursor->op->call;
    const Function *callee = call->callee ? call->callee : indirect_callee(cursor, path);
    if (callee && callee->is_kernel)
        report_unsupported_in_kernel(cursor, "a call of the kernel", callee->name);
    if (callee && !callee->is_defined) {
        execute_builtin(cursor, callee);
        path->at++;
        return;
    }
    Frame *frame = callee ? frame_for(cursor, path->frame, callee) : NULL;
    if (frame && (frame->depth > max_call_depth() ||
                  frame->stack_base + callee->frame_bytes > MAX_STACK_BYTES)) {
        report_stack_overflow(cursor);
        frame = NULL;
    }
    if (!frame) {
        cursor->launch->fault = FAULT_ADDRESS;
        return;
    }
    enter_frame(cursor->launch, cursor->warp, frame, path->lanes);
    pass_slots(cursor->warp, path->lanes, path->frame, call->arguments, frame, callee->parameters);
    path->frame = frame;
    path->at = callee->code;
    if (cursor->launch->steps >= cursor->launch->deadline) /* recursion needs no loop */
        path->state = PATH_YIELDED;
}

void execute_return(Cursor *cursor, Path *path) {
    Frame *frame = path->frame;
    if (!frame->parent) {
        execute_exit(cursor, path);
        return;
    }
    pass_slots(cursor->warp, path->lanes, frame, frame->function->results, frame->parent,
               frame->call->call->results);
    frame->lanes &= ~path->lanes;
    path->frame = frame->parent;
    path->at = frame->call + 1;
}

void execute_exit(Cursor *cursor, Path *path) {
    for (Frame *frame = path->frame; frame; frame = frame->parent)
        frame->lanes &= ~path->lanes;
    cursor->warp->live &= ~path->lanes;
    cursor->launch->changes++;
    path->lanes = 0;
}
