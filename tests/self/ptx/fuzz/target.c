/* The parser's promises, for any fuzzer to test. With libFuzzer, from the workbook's top folder:
 *
 *   clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
 *       -Icommon/sim '-DCUDA_INCLUDE_DIR="/none"' tests/self/ptx/fuzz/target.c \
 *       $(find common/sim/ptx common/base -name '*.c') -o build/fuzz
 *   mkdir -p build/corpus && cp tests/self/ptx/fuzz/seed.ptx build/corpus
 *   build/fuzz -max_total_time=300 build/corpus
 */
#include "target.h"

#include "ptx/module.h"

#include <assert.h>

static size_t accepted;

static void check_slots(Slots slots, uint32_t bytes) {
    for (size_t i = 0; i < slots.count; i++)
        assert((uint64_t)slots.items[i].offset + slots.items[i].size <= bytes);
}

static void check_operand(const Module *module, const Function *function, Operand operand) {
    uint64_t end = (uint64_t)operand.index + operand.size;
    assert(operand.kind != OPERAND_REGISTER || operand.index < function->register_count);
    assert(operand.kind != OPERAND_CONSTANT || operand.index < module->constant_count);
    assert(operand.kind != OPERAND_FRAME || end <= function->frame_bytes);
    assert(operand.kind != OPERAND_ARGUMENT || end <= function->parameter_bytes);
}

static void check_instruction(const Module *module, const Function *function,
                              const Instruction *op) {
    check_operand(module, function, op->guard);
    for (unsigned i = 0; i < MAX_RESULTS; i++)
        check_operand(module, function, op->results[i]);
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        check_operand(module, function, op->sources[i]);
    switch (op->form.opcode) {
    case OP_UNSUPPORTED: assert(op->spelling && op->spelling[0]); break;
    case OP_BRA: assert(op->target < function->code_count); break;
    case OP_BRX: assert(op->target + op->target_count <= function->jump_target_count); break;
    case OP_PACK: assert(type_bytes(op->form.type) >= op->source_count); break;
    case OP_UNPACK: assert(type_bytes(op->form.type) >= op->result_count); break;
    case OP_CALL:
        check_slots(op->call->arguments, function->frame_bytes);
        check_slots(op->call->results, function->frame_bytes);
        break;
    default: break;
    }
}

static void check_function(const Module *module, const Function *function) {
    assert(function->code[function->code_count - 1].form.opcode == OP_RET);
    check_slots(function->results, function->frame_bytes);
    check_slots(function->parameters,
                function->is_kernel ? function->parameter_bytes : function->frame_bytes);
    for (size_t i = 0; i < function->jump_target_count; i++)
        assert(function->jump_targets[i] < function->code_count);
    for (size_t i = 0; i < function->code_count; i++)
        check_instruction(module, function, &function->code[i]);
}

static void check_variable(const Variable *variable) {
    for (size_t i = 0; i < variable->initializer_count; i++) {
        Initializer element = variable->initializers[i];
        assert(element.offset + element.size <= variable->size && element.first_byte < 8);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Module *module = ptx_parse((const char *)bytes, size);
    accepted += !module->error;
    if (!module->error) /* as a second file of relocatable code, it repeats every name */
        ptx_link(module, (const char *)bytes, size);
    for (size_t i = 0; !module->error && i < module->function_count; i++)
        if (module->functions[i]->is_defined)
            check_function(module, module->functions[i]);
    for (size_t i = 0; !module->error && i < module->variable_count; i++)
        check_variable(module->variables[i]);
    ptx_free(module);
    return 0;
}

size_t accepted_count(void) {
    return accepted;
}
