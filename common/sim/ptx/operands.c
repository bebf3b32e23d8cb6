/* These functions return false for an operand that they do not understand, which spoils only that
 * instruction. */
#include "ptx/operands.h"

#include "base/alloc.h"
#include "ptx/declarations.h"
#include "ptx/decode.h"
#include "ptx/matrices.h"
#include "ptx/names.h"
#include "ptx/tokens.h"

#include <string.h>

// clang-format off
static const struct {
    const char *name;
    Special special;
} SPECIALS[] = {
    {"%tid.x", SPECIAL_TID_X},       {"%tid.y", SPECIAL_TID_Y},       {"%tid.z", SPECIAL_TID_Z},
    {"%ntid.x", SPECIAL_NTID_X},     {"%ntid.y", SPECIAL_NTID_Y},     {"%ntid.z", SPECIAL_NTID_Z},
    {"%ctaid.x", SPECIAL_CTAID_X},   {"%ctaid.y", SPECIAL_CTAID_Y},   {"%ctaid.z", SPECIAL_CTAID_Z},
    {"%nctaid.x", SPECIAL_NCTAID_X}, {"%nctaid.y", SPECIAL_NCTAID_Y},
    {"%nctaid.z", SPECIAL_NCTAID_Z},
    {"%laneid", SPECIAL_LANEID},     {"%warpid", SPECIAL_WARPID},     {"%nwarpid", SPECIAL_NWARPID},
    {"%smid", SPECIAL_SMID},         {"%nsmid", SPECIAL_NSMID},
    {"%lanemask_eq", SPECIAL_LANEMASK_EQ}, {"%lanemask_lt", SPECIAL_LANEMASK_LT},
    {"%lanemask_le", SPECIAL_LANEMASK_LE}, {"%lanemask_gt", SPECIAL_LANEMASK_GT},
    {"%lanemask_ge", SPECIAL_LANEMASK_GE},
    {"%clock", SPECIAL_CLOCK},       {"%clock64", SPECIAL_CLOCK},  {"%globaltimer", SPECIAL_CLOCK},
    {"%dynamic_smem_size", SPECIAL_DYNAMIC_SMEM_SIZE},
    {"%total_smem_size", SPECIAL_TOTAL_SMEM_SIZE},
    {"%reserved_smem_offset_1", SPECIAL_RESERVED_SMEM},
    {"%envreg1", SPECIAL_WORKSPACE_HIGH}, {"%envreg2", SPECIAL_WORKSPACE_LOW},
};
// clang-format on

static Operand constant_operand(Parser *parser, Constant constant) {
    Module *module = parser->module;
    uint64_t key = hash_mix(hash_mix(0, constant.value),
                            (uintptr_t)constant.variable | (uintptr_t)constant.function);
    if (!table_get(&parser->constants, key)) {
        *APPEND(module->constants, module->constant_count) = constant;
        table_put(&parser->constants, key, module->constant_count);
    }
    return (Operand){.kind = OPERAND_CONSTANT,
                     .index = (uint32_t)table_get(&parser->constants, key) - 1};
}

static void note_shared(Function *function, Variable *variable) {
    for (size_t i = 0; i < function->shared_count; i++)
        if (function->shared[i] == variable)
            return;
    *APPEND(function->shared, function->shared_count) = variable;
}

static bool parse_symbol(Parser *parser, Token name, Operand *operand) {
    Constant address = {.value = 32};
    if (!token_is(name, "WARP_SZ") && !find_symbol(parser, name, &address))
        return false;
    Variable *variable = ptx_variable(parser->module, name.text, name.length);
    if (variable && variable->space == SPACE_SHARED)
        note_shared(parser->function, variable);
    if (take_if(parser, "+"))
        address.value = parse_literal(parser, TYPE_S64);
    *operand = constant_operand(parser, address);
    return true;
}

static bool parse_value(Parser *parser, Type type, Operand *operand) {
    if (parser->token.kind == TOKEN_NUMBER || token_is(parser->token, "-")) {
        *operand = constant_operand(parser, (Constant){.value = parse_literal(parser, type)});
        return true;
    }
    bool negated = take_if(parser, "!");
    if (parser->token.kind != TOKEN_WORD)
        return false;
    Token name = take(parser);
    if (find_local(parser, name, operand)) {
        operand->negated = negated;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(SPECIALS); i++) {
        if (token_is(name, SPECIALS[i].name)) {
            *operand = (Operand){.kind = OPERAND_SPECIAL, .index = SPECIALS[i].special};
            return true;
        }
    }
    return parse_symbol(parser, name, operand);
}

static bool parse_result(Parser *parser, Instruction *instruction) {
    if (instruction->result_count == MAX_RESULTS || parser->token.kind != TOKEN_WORD)
        return false;
    Operand *result = &instruction->results[instruction->result_count++];
    return take_if(parser, "_") ||
           (find_local(parser, take(parser), result) && result->kind == OPERAND_REGISTER);
}

/* One register, a|b, or {a, b, ...}. */
static bool parse_results(Parser *parser, Instruction *instruction) {
    bool braced = take_if(parser, "{");
    do {
        if (!parse_result(parser, instruction))
            return false;
    } while (take_if(parser, braced ? "," : "|"));
    return !braced || take_if(parser, "}");
}

/* The type that a number is given when it stands as a source. */
static Type literal_type(Form form, unsigned position) {
    switch (form.opcode) {
    case OP_SLCT: return position < 2 ? form.type : form.source_type;
    case OP_SELP:
    case OP_SETP:
    case OP_SET: return position < 2 ? form.source_type : TYPE_PRED;
    case OP_VOTE: return position == 0 ? TYPE_PRED : TYPE_U32;
    case OP_BARRIER: return TYPE_U32;
    default: return form.source_type;
    }
}

static bool parse_source(Parser *parser, Instruction *instruction) {
    Type type = literal_type(instruction->form, instruction->source_count);
    return instruction->source_count < MAX_SOURCES &&
           parse_value(parser, type, &instruction->sources[instruction->source_count++]);
}

static bool parse_address(Parser *parser, Instruction *instruction) {
    size_t position = instruction->source_count;
    if (position >= COUNT_OF(instruction->offsets) || !parse_source(parser, instruction))
        return false;
    if (take_if(parser, "+") || token_is(parser->token, "-"))
        instruction->offsets[position] = (int64_t)parse_literal(parser, TYPE_S64);
    return take_if(parser, "]");
}

static bool parse_sources(Parser *parser, Instruction *instruction) {
    if (token_is(parser->token, ";"))
        return true;
    if (instruction->result_count > 0 && !take_if(parser, ","))
        return false;
    do {
        take_if(parser, "{");
        if (!(take_if(parser, "[") ? parse_address : parse_source)(parser, instruction))
            return false;
        take_if(parser, "}");
    } while (take_if(parser, ","));
    return true;
}

static bool parse_slots(Parser *parser, Slots *slots) {
    while (!take_if(parser, ")")) {
        Operand slot = {0};
        if (!parse_value(parser, TYPE_B64, &slot) || slot.kind != OPERAND_FRAME)
            return false;
        *APPEND(slots->items, slots->count) = (Slot){slot.index, slot.size};
        take_if(parser, ",");
    }
    return true;
}

/* call (results), function, (arguments), prototype */
static bool parse_call(Parser *parser, Instruction *instruction) {
    CallSite *call = instruction->call = must_calloc(1, sizeof *call);
    if (take_if(parser, "(") && !(parse_slots(parser, &call->results) && take_if(parser, ",")))
        return false;
    call->callee = ptx_function(parser->module, parser->token.text, parser->token.length);
    parser->function->calls_indirectly |= !call->callee;
    if (!parse_source(parser, instruction))
        return false;
    if (take_if(parser, ",") && take_if(parser, "(") && !parse_slots(parser, &call->arguments))
        return false;
    take_if(parser, ",");
    if (parser->token.kind == TOKEN_WORD)
        take(parser);
    return true;
}

static bool parse_indexed_branch(Parser *parser, Instruction *instruction) {
    if (!parse_source(parser, instruction) || !take_if(parser, ","))
        return false;
    uint64_t table = table_get(&parser->jump_tables, label_key(expect_word(parser), 0));
    instruction->target = (uint32_t)(table >> 32);
    instruction->target_count = (uint32_t)table;
    return table != 0;
}

/* {results}, [texture, {coordinates}] */
static bool parse_fetch(Parser *parser, Instruction *instruction) {
    return parse_results(parser, instruction) && take_if(parser, ",") && take_if(parser, "[") &&
           parse_source(parser, instruction) && parse_sources(parser, instruction) &&
           take_if(parser, "]");
}

static bool parse_fragment(Parser *parser, Matrices *matrices, Role role, bool is_result) {
    Fragment *fragment = &matrices->fragments[role];
    Type type = fragment->element == ELEMENT_F64 ? TYPE_F64 : TYPE_F32;
    bool braced = take_if(parser, "{");
    for (unsigned i = 0; i < fragment->count; i++) {
        Operand *operand = &fragment->registers[i];
        if ((i > 0 && !take_if(parser, ",")) || !parse_value(parser, type, operand) ||
            (is_result && operand->kind != OPERAND_REGISTER))
            return false;
    }
    return !braced || take_if(parser, "}");
}

static bool parse_tile_address(Parser *parser, Instruction *instruction) {
    return take_if(parser, "[") && parse_address(parser, instruction);
}

static bool parse_matrices(Parser *parser, Instruction *instruction) {
    Matrices *matrices = instruction->matrices;
    bool understood = true;
    if (matrices->operation == MATRIX_STORE) {
        understood = parse_tile_address(parser, instruction) && take_if(parser, ",") &&
                     parse_fragment(parser, matrices, ROLE_D, false);
    } else if (matrices->operation == MATRIX_LOAD || matrices->operation == MATRIX_LOAD_ROWS) {
        understood = parse_fragment(parser, matrices, matrices->role, true) &&
                     take_if(parser, ",") && parse_tile_address(parser, instruction);
    } else {
        understood = parse_fragment(parser, matrices, ROLE_D, true);
        for (Role role = ROLE_A; role < ROLE_D && matrices->fragments[role].count; role++)
            understood =
                understood && take_if(parser, ",") && parse_fragment(parser, matrices, role, false);
    }
    if (understood && take_if(parser, ","))
        understood = parse_source(parser, instruction);
    instruction->sources[2] = constant_operand(parser, (Constant){.value = UINT32_MAX});
    instruction->source_count = 3;
    return understood;
}

static bool parse_operands(Parser *parser, Instruction *instruction, Decoded decoded) {
    if (instruction->matrices)
        return parse_matrices(parser, instruction);
    switch (decoded.form.opcode) {
    case OP_UNSUPPORTED: return false;
    case OP_CALL: return parse_call(parser, instruction);
    case OP_TEX: return parse_fetch(parser, instruction);
    case OP_BRX: return parse_indexed_branch(parser, instruction);
    case OP_BRA:
        use_label(parser, expect_word(parser), parser->function->code_count - 1, false);
        return true;
    default:
        return (!decoded.results || parse_results(parser, instruction)) &&
               parse_sources(parser, instruction) &&
               instruction->source_count >= decoded.min_sources &&
               instruction->source_count <= decoded.max_sources;
    }
}

/* Tells apart the instructions that share a mnemonic, and checks lists against vector sizes. */
static bool settle_form(Instruction *instruction) {
    Form *form = &instruction->form;
    if (form->opcode == OP_MOV && instruction->source_count > 1)
        form->opcode = OP_PACK;
    else if (form->opcode == OP_MOV && instruction->result_count > 1)
        form->opcode = OP_UNPACK;
    else if (form->opcode == OP_MAD && is_float(form->type))
        form->opcode = OP_FMA;
    if (form->opcode == OP_RCP && form->type == TYPE_F64 && form->flags == FLAG_FTZ)
        form->flags = 0; /* only the approximate one heeds it */
    if (form->opcode == OP_TEX && (is_half(form->type) || !form->mode))
        return false;
    if (form->opcode == OP_LD || form->opcode == OP_TEX)
        return instruction->result_count == form->vector;
    if (form->opcode == OP_ST)
        return instruction->source_count == form->vector + 1;
    return true;
}

static const char *kept_spelling(Parser *parser, const char *text, size_t length) {
    Module *module = parser->module;
    uint64_t key = hash_text(text, length);
    if (!table_get(&parser->spellings, key)) {
        *APPEND(module->spellings, module->spelling_count) = must_format("%.*s", (int)length, text);
        table_put(&parser->spellings, key, module->spelling_count);
    }
    return module->spellings[table_get(&parser->spellings, key) - 1];
}

void parse_instruction(Parser *parser, Operand guard, Token mnemonic) {
    Function *function = parser->function;
    Decoded decoded = decode_mnemonic(mnemonic.text, mnemonic.length);
    Matrices matrices;
    bool has_matrices = decoded.form.opcode == OP_UNSUPPORTED &&
                        decode_matrices(mnemonic.text, mnemonic.length, &decoded.form, &matrices);
    Instruction *instruction = APPEND(function->code, function->code_count);
    *instruction = (Instruction){.form = decoded.form, .guard = guard, .place = parser->place};
    if (has_matrices) {
        instruction->matrices = must_calloc(1, sizeof matrices);
        *instruction->matrices = matrices;
    }
    bool understood = parse_operands(parser, instruction, decoded) && settle_form(instruction) &&
                      token_is(parser->token, ";");
    size_t length = mnemonic.length;
    if (!understood) {
        while (!token_is(parser->token, ";"))
            take(parser);
        if (decoded.form.opcode != OP_UNSUPPORTED)
            length = (size_t)(parser->token.text - mnemonic.text);
        instruction->form.opcode = OP_UNSUPPORTED;
    }
    instruction->spelling = kept_spelling(parser, mnemonic.text, length);
    take(parser);
}
