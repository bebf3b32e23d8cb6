#include "ptx/depot.h"

#include "base/alloc.h"

#include <stdlib.h>

static bool same_register(Operand a, Operand b) {
    return a.kind == OPERAND_REGISTER && b.kind == OPERAND_REGISTER && a.index == b.index;
}

/* The offset in the depot whose address the instruction takes, or -1. */
static int64_t object_offset(const Module *module, const Function *function,
                             const Instruction *instruction) {
    const Instruction *prologue = function->code;
    Operand base = instruction->sources[0];
    bool from_depot =
        same_register(base, prologue[0].results[0]) ||
        (prologue[1].form.opcode == OP_CVTA && same_register(base, prologue[1].results[0]));
    if (instruction->form.opcode != OP_ADD || instruction->form.type != TYPE_U64 || !from_depot ||
        instruction->sources[1].kind != OPERAND_CONSTANT)
        return -1;
    uint64_t offset = module->constants[instruction->sources[1].index].value;
    return offset < prologue[0].sources[0].size ? (int64_t)offset : -1;
}

void split_depot(const Module *module, Function *function) {
    Operand depot = function->code[0].sources[0];
    if (function->code[0].form.opcode != OP_MOV || depot.kind != OPERAND_FRAME)
        return;
    bool *starts = must_calloc(depot.size, sizeof *starts);
    for (size_t i = 0; i < function->code_count; i++) {
        int64_t offset = object_offset(module, function, &function->code[i]);
        if (offset >= 0)
            starts[offset] = true;
    }
    for (size_t i = 0; i < function->code_count; i++) {
        Instruction *instruction = &function->code[i];
        int64_t offset = object_offset(module, function, instruction);
        if (offset < 0)
            continue;
        uint32_t size = 1;
        while (offset + size < depot.size && !starts[offset + size])
            size++;
        instruction->form.opcode = OP_MOV;
        instruction->source_count = 1;
        instruction->sources[0] =
            (Operand){.kind = OPERAND_FRAME, .index = depot.index + (uint32_t)offset, .size = size};
        instruction->sources[1] = (Operand){0};
    }
    free(starts);
}
