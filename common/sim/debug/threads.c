#include "debug/threads.h"

#include "base/alloc.h"
#include "debug/addresses.h"
#include "debug/link.h"
#include "machine/execute.h"
#include "machine/sample.h"

#include <stdlib.h>

enum { KEPT_BLOCKS = 32 };

Launch *debugged_launch;

static Resident *residents; /* oldest first */
static size_t resident_count, ended_count;
static Table started;
static uint64_t next_turn;

void threads_begin(Launch *launch) {
    debugged_launch = launch;
    next_turn = 0;
}

void threads_end(void) {
    for (size_t i = 0; i < resident_count; i++)
        if (residents[i].has_ended)
            block_free(debugged_launch, residents[i].block);
    free(residents);
    residents = NULL;
    resident_count = ended_count = 0;
    table_clear(&started);
    debugged_launch = NULL;
}

uint64_t threads_admit(Block *block, const Thread *wanted) {
    uint64_t total = volume(debugged_launch->request.grid);
    uint64_t number = wanted ? wanted->block : block_in_turn(next_turn++, total);
    while (has_started(number))
        number = block_in_turn(next_turn++, total);
    table_put(&started, number, 1);
    APPEND(residents, resident_count)->block = block;
    return number;
}

static void forget_oldest_ended(void) {
    Resident *oldest = residents;
    while (!oldest->has_ended)
        oldest++;
    block_free(debugged_launch, oldest->block);
    memmove(oldest, oldest + 1, (size_t)(residents + --resident_count - oldest) * sizeof *oldest);
    ended_count--;
}

/* The machine uses a Block again, so it gets fresh warps and shared memory in exchange for these.
 */
void threads_retire(Block *block) {
    Block *kept = block_create(debugged_launch);
    Block fresh = *kept;
    *kept = (Block){.number = block->number,
                    .index = block->index,
                    .warps = block->warps,
                    .shared = block->shared};
    block->warps = fresh.warps;
    block->shared = fresh.shared;
    for (unsigned i = 0; i < debugged_launch->warp_count; i++) {
        kept->warps[i].block = kept;
        block->warps[i].block = block;
    }
    *resident_of(block->number) = (Resident){.block = kept, .has_ended = true};
    if (++ended_count > KEPT_BLOCKS)
        forget_oldest_ended();
}

Resident *resident_of(uint64_t block) {
    for (size_t i = resident_count; i-- > 0;)
        if (residents[i].block->number == block)
            return &residents[i];
    return NULL;
}

size_t running_block_count(void) {
    return resident_count - ended_count;
}

bool has_started(uint64_t block) {
    return table_get(&started, block) != 0;
}

void forget_visits(void) {
    for (size_t i = 0; i < resident_count; i++)
        for (unsigned warp = 0; warp < WARP_SIZE; warp++)
            residents[i].warps[warp].was_visited = false;
}

Warp *warp_of(Thread thread) {
    const Resident *resident = resident_of(thread.block);
    return resident && thread.thread < debugged_launch->threads
               ? &resident->block->warps[thread.thread / WARP_SIZE]
               : NULL;
}

WarpMarks *marks_of(Thread thread) {
    Resident *resident = resident_of(thread.block);
    return resident ? &resident->warps[thread.thread / WARP_SIZE] : NULL;
}

const Path *path_of(Thread thread) {
    const Warp *warp = warp_of(thread);
    for (unsigned i = 0; warp && i < warp->path_count; i++)
        if (warp->paths[i].lanes & lane_bit(lane_of(thread)))
            return &warp->paths[i];
    return NULL;
}

static Position shown_position(const Frame *frame, const Instruction *op) {
    for (; frame && !is_shown_function(frame->function); frame = frame->parent)
        op = frame->call;
    unsigned depth = 0;
    for (const Frame *above = frame ? frame->parent : NULL; above; above = above->parent)
        depth += is_shown_function(above->function);
    return (Position){frame, op, depth};
}

Position position_of(Thread thread) {
    const Warp *warp = warp_of(thread);
    const Path *path = path_of(thread);
    if (!warp)
        return (Position){0};
    if (path)
        return shown_position(path->frame, path->at);
    const Function *kernel = warp->root.function;
    const Instruction *end = &kernel->code[kernel->code_count - 1]; /* the parser's own `ret` */
    return (Position){&warp->root, end > kernel->code ? end - 1 : end, 0};
}

Position caller_of(Position position) {
    return shown_position(position.frame->parent, position.frame->call);
}

uint64_t address_of(const Function *function, const Instruction *op) {
    return function_address(function) + code_offset(function, (size_t)(op - function->code));
}

uint64_t pc_of(Thread thread) {
    Position position = position_of(thread);
    if (thread.pc || !position.frame)
        return thread.pc;
    const Path *path = path_of(thread);
    bool has_begun = path && (path->frame != position.frame || path->state >= PATH_AT_BARRIER);
    return address_of(position.frame->function, position.op) + (has_begun ? PC_BEGUN : 0);
}

static uint64_t address_within(const Function *function, PlaceId place) {
    for (size_t i = function->body_start; i < function->code_count; i++) {
        Opcode opcode = function->code[i].form.opcode;
        if (function->code[i].place == place &&
            (opcode == OP_LD || opcode == OP_ST || opcode == OP_ATOM || opcode == OP_CALL))
            return address_of(function, &function->code[i]);
    }
    return 0;
}

uint64_t address_of_place(PlaceId place) {
    const Module *module = debugged_launch->request.loaded->module;
    uint64_t address = address_within(debugged_launch->request.kernel, place);
    for (size_t i = 0; !address && i < module->function_count; i++)
        if (!module->functions[i]->is_kernel)
            address = address_within(module->functions[i], place);
    return address;
}

void add_thread_name(char *message, Thread thread) {
    Dim block = unflatten(thread.block, debugged_launch->request.grid);
    Dim index = unflatten(thread.thread, debugged_launch->request.block);
    add_text(message, "block (%u,%u,%u), thread (%u,%u,%u)", block.x, block.y, block.z, index.x,
             index.y, index.z);
}
