#include "debug/view.h"

#include "debug/addresses.h"
#include "debug/link.h"

/* Bytes that lie together. What is worked out when it is asked for lies in `scratch`. */
typedef struct {
    uint8_t *bytes;
    Tag *tags;
    uint64_t size;
    bool is_fixed;
} Span;

static uint64_t scratch[CHUNK_BYTES / 64];

static Span part_of(void *bytes, Tag *tags, uint64_t size, uint64_t offset) {
    if (offset >= size)
        return (Span){0};
    return (Span){(uint8_t *)bytes + offset, tags ? tags + offset : NULL, size - offset,
                  bytes == scratch};
}

static Span number_span(uint64_t value, uint64_t offset) {
    scratch[0] = value;
    return part_of(scratch, NULL, sizeof value, offset);
}

static Span region_span(const Region *region, uint64_t address) {
    if (!region || region->is_freed || !region_holds(region, address, 1))
        return (Span){0};
    uint64_t offset = address - region->base, size = region->size;
    if (region->is_vast)
        return part_of(region->bytes, NULL, VAST_PERIOD, offset % VAST_PERIOD);
    if (region->blank_chunks && region->blank_chunks[offset / CHUNK_BYTES]) {
        memset(scratch, GARBAGE_BYTE, sizeof scratch);
        uint64_t start = offset - offset % sizeof scratch;
        return part_of(scratch, NULL, size - start < sizeof scratch ? size - start : sizeof scratch,
                       offset - start);
    }
    uint64_t chunk_end = offset - offset % CHUNK_BYTES + CHUNK_BYTES;
    return part_of(region->bytes, region->tags, size < chunk_end ? size : chunk_end, offset);
}

static Span stack_span(Thread thread, uint64_t offset) {
    const Warp *warp = warp_of(thread);
    if (!warp || !warp->stack_stride)
        return (Span){0};
    size_t start = (size_t)lane_of(thread) * warp->stack_stride;
    return part_of(warp->stack.bytes + start, warp->stack.tags + start, warp->stack_stride, offset);
}

static bool is_within(const Function *function, uint64_t pc) {
    return pc - function_address(function) < code_offset(function, function->code_count);
}

/* The frame of the function that the thread is shown in, if it is still in that function. */
static Position shown_frame(Thread thread) {
    Position position = position_of(thread);
    while (position.frame && thread.pc && !is_within(position.frame->function, thread.pc))
        position = caller_of(position);
    return position;
}

static uint64_t sp_at(unsigned depth) {
    return STACK_TOP - (depth + 1) * (uint64_t)FRAME_BYTES;
}

uint64_t sp_of(Thread thread) {
    return sp_at(shown_frame(thread).depth);
}

static Span frame_span(Thread thread, uint64_t address) {
    Position position = shown_frame(thread);
    while (position.frame && address >= sp_at(position.depth) + FRAME_BYTES)
        position = caller_of(position);
    const Frame *frame = position.frame;
    uint64_t offset = address - sp_at(position.depth);
    if (offset >= FRAME_ARGUMENTS && offset < FRAME_LOCALS)
        return region_span(&debugged_launch->arguments, ARGUMENT_BASE + offset - FRAME_ARGUMENTS);
    if (!frame || offset >= FRAME_BYTES)
        return (Span){0};
    if (offset >= FRAME_REGISTERS) {
        uint64_t index = (offset - FRAME_REGISTERS) / sizeof(uint64_t);
        if (index >= frame->function->register_count)
            return (Span){0};
        Lanes *lanes = &warp_of(thread)->registers[frame->register_base + index];
        return part_of(&lanes->at[lane_of(thread)], NULL, sizeof(uint64_t),
                       offset % sizeof(uint64_t));
    }
    if (offset >= FRAME_LOCALS)
        return stack_span(thread, frame->stack_base + offset - FRAME_LOCALS);
    Position caller = caller_of(position);
    return caller.frame
               ? number_span(address_of(caller.frame->function, caller.op) + PC_RETURNED, offset)
               : (Span){0};
}

static Span index_span(Thread thread, uint64_t offset) {
    const LaunchRequest *request = &debugged_launch->request;
    Dim indices[] = {unflatten(thread.thread, request->block),
                     unflatten(thread.block, request->grid), request->block, request->grid};
    memcpy(scratch, indices, sizeof indices);
    return part_of(scratch, NULL, sizeof indices, offset);
}

static Span pointer_span(uint64_t address) {
    const Module *module = debugged_launch->request.loaded->module;
    for (size_t i = 0; i < module->variable_count; i++) {
        const Variable *variable = module->variables[i];
        if (variable_pointer(variable) == address)
            return number_span(
                variable->address + (variable->space == SPACE_SHARED ? SHARED_BASE : 0), 0);
    }
    return (Span){0};
}

static Span shared_span(Thread thread, uint64_t address) {
    const Resident *resident = resident_of(thread.block);
    for (size_t i = 0; resident && i < debugged_launch->shared_count; i++)
        if (region_holds(&resident->block->shared[i], address, 1))
            return region_span(&resident->block->shared[i], address);
    return (Span){0};
}

static Span span_at(Thread thread, uint64_t address) {
    Space space = space_of(address);
    if (space == SPACE_GLOBAL && (address < CODE_BASE || address >= STACK_TOP))
        return region_span(region_near(address), address);
    if (!debugged_launch)
        return (Span){0};
    LocalAddress local = local_parts(address);
    switch (space) {
    case SPACE_LOCAL: return stack_span(thread, (uint64_t)(local.start + local.offset));
    case SPACE_SHARED: return shared_span(thread, address);
    case SPACE_PARAM: return region_span(&debugged_launch->arguments, address);
    default:
        return address >= STACK_BASE      ? frame_span(thread, address)
               : address >= VARIABLE_BASE ? pointer_span(address)
                                          : index_span(thread, address - INDEX_BASE);
    }
}

bool is_simulated_address(uint64_t address) {
    const Region *region = region_near(address);
    if (region && is_host_visible(region))
        return region->is_borrowed;
    return region || space_of(address) != SPACE_GLOBAL ||
           (address >= CODE_BASE && address < STACK_TOP);
}

size_t view_read(Thread thread, uint64_t address, void *bytes, size_t count) {
    size_t done = 0;
    for (Span span; done < count && (span = span_at(thread, address + done)).size;) {
        size_t size = span.size < count - done ? span.size : count - done;
        memcpy((uint8_t *)bytes + done, span.bytes, size);
        done += size;
    }
    return done;
}

size_t view_write(Thread thread, uint64_t address, const void *bytes, size_t count) {
    size_t done = 0;
    for (Span span;
         done < count && (span = span_at(thread, address + done)).size && !span.is_fixed;) {
        size_t size = span.size < count - done ? span.size : count - done;
        memcpy(span.bytes, (const uint8_t *)bytes + done, size);
        if (span.tags)
            memset(span.tags, TAG_DEFINED, size);
        done += size;
    }
    return done;
}

#ifdef __x86_64__
/* `finish` looks for a result where the host's ABI has it. That turns on which halves hold only
 * reals, which the loads after the call tell. */
static void write_result(char *reply, Thread thread) {
    enum { RAX = 0, RDX = 24, XMM0 = 276, XMM1 = 292, HALF = 8 };
    Position position = position_of(thread);
    const CallSite *call = position.op[-1].call;
    if (!call || call->results.count == 0)
        return;
    Slot slot = call->results.items[0];
    uint64_t address = sp_of(thread) + FRAME_LOCALS + slot.offset, halves[2] = {0};
    bool has_integer[2] = {false, false};
    view_read(thread, address, halves, slot.size < sizeof halves ? slot.size : sizeof halves);
    for (const Instruction *op = position.op;
         op->form.opcode == OP_LD && op->form.space == SPACE_PARAM; op++) {
        bool is_whole = type_bytes(op->form.type) * op->form.vector > HALF;
        has_integer[op->offsets[0] >= HALF] |= !is_float(op->form.type);
        has_integer[1] |= is_whole && !is_float(op->form.type);
    }
    bool is_pair = slot.size > HALF;
    uint64_t rax = halves[is_pair && !has_integer[0]];
    write_hex(reply + 2 * (size_t)RAX, slot.size > sizeof halves ? &address : &rax, HALF);
    write_hex(reply + 2 * (size_t)RDX, &halves[1], HALF);
    write_hex(reply + 2 * (size_t)XMM0, (uint64_t[2]){halves[is_pair && has_integer[0]]},
              sizeof halves);
    write_hex(reply + 2 * (size_t)XMM1, (uint64_t[2]){halves[1]}, sizeof halves);
}
#endif

void write_registers(char *reply, Thread thread) {
    enum { DIGITS = 2 * sizeof(uint64_t), LENGTH = 40 * DIGITS };
    uint64_t pc = pc_of(thread), sp = sp_of(thread);
    memset(reply, 'x', LENGTH); /* unavailable */
    reply[LENGTH] = '\0';
    if (shown_frame(thread).frame) /* the other thread of a race may have left the function */
        write_hex(reply + (size_t)SP_REGISTER * DIGITS, &sp, sizeof sp);
    write_hex(reply + (size_t)PC_REGISTER * DIGITS, &pc, sizeof pc);
#ifdef __x86_64__
    if (pc & PC_RETURNED)
        write_result(reply, thread);
#endif
}
