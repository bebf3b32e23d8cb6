#include "machine/transfer.h"

void run_transfer(const Cursor *cursor, Transfer *transfer, Opcode opcode, LaneMask lanes,
                  unsigned bytes, unsigned count) {
    Type type = (Type)(TYPE_B8 + __builtin_ctz(bytes));
    Instruction op = {.form = {.opcode = opcode,
                               .type = type,
                               .source_type = type,
                               .space = cursor->op->form.space,
                               .vector = (uint8_t)count},
                      .sources = {{.kind = OPERAND_REGISTER, .index = TRANSFER_ADDRESS}},
                      .place = cursor->op->place,
                      .spelling = cursor->op->spelling};
    for (unsigned i = 0; i < count; i++)
        op.results[i] = op.sources[1 + i] = (Operand){.kind = OPERAND_REGISTER, .index = i};
    Cursor inner = *cursor;
    inner.op = &op;
    inner.lanes = lanes;
    inner.registers = transfer->registers;
    inner.taints = transfer->taints;
    (opcode == OP_LD ? execute_load : execute_store)(&inner);
}
