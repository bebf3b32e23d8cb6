/* Much of a short kernel computes the same in every block: its arguments, the thread's index, and
 * what follows from those. Blocks take turns in one set of registers, so that is computed once. */
#include "machine/execute.h"

#include "base/alloc.h"
#include "ptx/matrices.h"

#include <stdlib.h>

typedef struct {
    uint32_t writers;
    bool is_invariant;
} RegisterUse;

static bool is_invariant_operand(Operand operand, const RegisterUse *uses) {
    switch (operand.kind) {
    case OPERAND_REGISTER: return uses[operand.index].is_invariant;
    case OPERAND_SPECIAL:
        return operand.index < SPECIAL_CTAID_X ||
               (operand.index > SPECIAL_CTAID_Z && operand.index <= SPECIAL_WARPID);
    default: return operand.kind == OPERAND_CONSTANT || operand.kind == OPERAND_NONE;
    }
}

/* One that can be neither counted nor reported. */
static bool loads_argument(const Function *kernel, const Instruction *op) {
    uint64_t offset = op->sources[0].index + (uint64_t)op->offsets[0];
    uint64_t size = type_bytes(op->form.type);
    return op->form.opcode == OP_LD && op->form.space == SPACE_PARAM &&
           op->sources[0].kind == OPERAND_ARGUMENT && offset % size == 0 &&
           offset < kernel->parameter_bytes && offset + size <= kernel->parameter_bytes;
}

static bool computes_from_invariants(const Instruction *op, const RegisterUse *uses) {
    for (unsigned i = 0; i < op->source_count; i++)
        if (!is_invariant_operand(op->sources[i], uses))
            return false;
    return op->lanewise && op->form.opcode < OP_ADDC && !op->flops &&
           !(op->form.flags & FLAG_CARRY_OUT);
}

static void count_writers(const Operand *results, unsigned count, RegisterUse *uses) {
    for (unsigned i = 0; i < count; i++)
        if (results[i].kind == OPERAND_REGISTER)
            uses[results[i].index].writers++;
}

void mark_invariants(Function *kernel) {
    RegisterUse *uses = must_calloc(kernel->register_count, sizeof *uses);
    Instruction *end = kernel->code + kernel->code_count;
    for (const Instruction *op = kernel->code; op < end; op++) {
        count_writers(op->results, op->result_count, uses);
        for (Role role = 0; op->matrices && role < ROLE_COUNT; role++) /* taken to write them all */
            count_writers(op->matrices->fragments[role].registers,
                          op->matrices->fragments[role].count, uses);
    }
    for (Instruction *op = kernel->code; op < end; op++) {
        if (!op->is_straight || op->result_count != 1 || op->results[0].kind != OPERAND_REGISTER)
            continue;
        RegisterUse *use = &uses[op->results[0].index];
        op->is_invariant = use->is_invariant =
            use->writers == 1 && (loads_argument(kernel, op) || computes_from_invariants(op, uses));
    }
    free(uses);
}

void compute_invariants(Launch *launch, Warp *warp) {
    const Function *kernel = launch->request.kernel;
    Cursor cursor = cursor_at(launch, warp, warp->paths);
    for (; cursor.op < kernel->code + kernel->code_count; cursor.op++)
        if (cursor.op->is_invariant)
            (cursor.op->form.opcode == OP_LD ? load_argument : cursor.op->execute)(&cursor);
}
