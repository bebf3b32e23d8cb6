/* What the files of the machine share. */
#ifndef SIM_EXECUTE_H
#define SIM_EXECUTE_H

#include "machine/events.h"

/* operands.c */
const Lanes *read_indirect_operand(const Cursor *cursor, Operand operand, Lanes *scratch);

/* One lane's copy of a slot of the running frame. */
uint8_t *slot_bytes(const Cursor *cursor, unsigned lane, Slot slot);

/* The values of an operand, which may be put in `scratch`. An absent operand reads as 0. */
ALWAYS_INLINE const Lanes *read_operand(const Cursor *cursor, Operand operand, Lanes *scratch) {
    static const Lanes zero;
    if (operand.kind == OPERAND_REGISTER && !operand.negated)
        return &cursor->registers[operand.index];
    if (operand.kind == OPERAND_CONSTANT)
        return &cursor->constants[operand.index];
    return operand.kind == OPERAND_NONE ? &zero : read_indirect_operand(cursor, operand, scratch);
}

static inline void write_result(const Cursor *cursor, Operand result, const Lanes *values) {
    if (result.kind == OPERAND_REGISTER)
        lanes_blend(&cursor->registers[result.index], values, cursor->lanes);
}

/* taint.c */
ALWAYS_INLINE Taint taint_of(const Cursor *cursor, Operand operand) {
    if (!cursor->warp->is_tainted || operand.kind != OPERAND_REGISTER)
        return (Taint){0};
    Taint taint = cursor->taints[operand.index];
    taint.undefined &= cursor->lanes;
    taint.computed &= taint.undefined;
    return taint;
}

ALWAYS_INLINE void set_taint(const Cursor *cursor, Operand result, LaneMask lanes, Taint taint) {
    cursor->warp->is_tainted |= taint.undefined != 0;
    if (!cursor->warp->is_tainted || result.kind != OPERAND_REGISTER)
        return;
    Taint *kept = &cursor->taints[result.index];
    kept->undefined = (kept->undefined & ~lanes) | taint.undefined;
    kept->computed = (kept->computed & ~lanes) | taint.computed;
    kept->origin = taint.undefined ? taint.origin : kept->origin;
}

/* Reports the use of an undefined operand, which then counts as defined. */
ALWAYS_INLINE void require_defined(const Cursor *cursor, Operand operand, Use use) {
    Taint taint = taint_of(cursor, operand);
    if (taint.undefined) {
        report_undefined(cursor, first_lane(taint.undefined), taint.origin, use);
        set_taint(cursor, operand, cursor->lanes, (Taint){0});
    }
}

/* Before a computing instruction: passes its operands' taint on to its results. */
void spread_taint(const Cursor *cursor);

/* compute.c: sets `execute` for any instruction below OP_BRA, or leaves it NULL. */
void bind_instruction(Instruction *op);

/* addressing.c: the bytes from a generic address to the end of its object, for one lane; NULL if it
 * is bad. */
const uint8_t *readable_bytes(const Cursor *cursor, unsigned lane, uint64_t address,
                              uint64_t *available);

/* loads.c */
void execute_load(Cursor *cursor);
void execute_store(Cursor *cursor);
void execute_async_copy(Cursor *cursor);
void load_argument(Cursor *cursor); /* one number, known to be there, for all lanes */

/* Chooses one of the first two, or a shorter form of it. */
void bind_load_or_store(Instruction *op);

/* The tag of the first undefined byte among `size`, given an origin if it has none yet. */
Tag undefined_tag(const Cursor *cursor, const Access *access, unsigned lane, unsigned skip,
                  unsigned size);

/* tensors.c: runs an OP_MATRIX for the lanes that have met at it. */
void execute_matrices(const Cursor *cursor);

/* invariants.c: the second is for a warp that has started for the first time. */
void mark_invariants(Function *kernel);
void compute_invariants(Launch *launch, Warp *warp);

/* atomics.c */
void execute_atomic(Cursor *cursor);

/* warp.c */
void warp_start(Launch *launch, Warp *warp);
void warp_free(Warp *warp);

/* Runs until every lane has exited, waits or yields. */
void warp_run(Launch *launch, Warp *warp);

/* Notes what an atomic or volatile load saw, to tell a loop that only waits. */
void note_poll(const Cursor *cursor, uint64_t address, uint64_t value);

/* calls.c */
void enter_frame(const Launch *launch, Warp *warp, Frame *frame, LaneMask lanes);
void execute_call(Cursor *cursor, Path *path);
void execute_return(Cursor *cursor, Path *path);
void execute_exit(Cursor *cursor, Path *path);

/* builtins.c: runs vprintf, __assertfail, malloc or free. */
void execute_builtin(const Cursor *cursor, const Function *callee);

/* printf.c: returns what the device's printf does. */
int device_printf(const Cursor *cursor, unsigned lane, uint64_t format, uint64_t arguments);

/* A string in device memory, cut at the end of its object. Free it. */
char *device_string(const Cursor *cursor, unsigned lane, uint64_t address);

/* collectives.c: lets go the lanes at a _sync instruction whose partners have all come. */
void complete_collectives(Launch *launch, Warp *warp);

/* The live lanes for which a path at a _sync instruction may be waiting. */
LaneMask awaited_lanes(const Cursor *cursor);

/* barriers.c: lets go the threads whose barriers are complete. False if there are none. */
bool release_barriers(Launch *launch, Block *block, bool all_wait);

/* block.c */
Block *block_create(const Launch *launch);
void block_start(Launch *launch, Block *block, uint64_t number);
void block_free(const Launch *launch, Block *block);

typedef enum {
    TURN_FINISHED,
    TURN_WAITING,   /* it can do nothing until another block does */
    TURN_PREEMPTED, /* it may hold a lock, which others should get the chance to try */
    TURN_EXPIRED,   /* its slice ran out */
} Turn;

Turn block_run(Launch *launch, Block *block, uint64_t last_step);

/* Equal only if nothing in the block's warps has changed. */
uint64_t block_fingerprint(const Launch *launch, const Block *block);

/* loader.c: lists the shared objects of a launch. */
void lay_out_shared(Launch *launch);

#endif
