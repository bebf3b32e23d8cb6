#include "ptx/function.h"
#include "ptx/role.h"

#include "base/alloc.h"
#include "ptx/declarations.h"
#include "ptx/depot.h"
#include "ptx/flow.h"
#include "ptx/locations.h"
#include "ptx/names.h"
#include "ptx/operands.h"
#include "ptx/tokens.h"

enum { MAX_REGISTERS = 1 << 20, MAX_FRAME_BYTES = 512 * 1024 };

static void announce(const Parser *parser, Local local) {
    if (parser->module->on_name)
        parser->module->on_name(parser->function, local.name.text, local.name.length, local.operand,
                                local.family_size);
}

static void parse_registers(Parser *parser) {
    Function *function = parser->function;
    bool is_predicate = parse_attributes(parser).type == TYPE_PRED;
    do {
        Local local = {.name = expect_word(parser),
                       .operand = {.kind = OPERAND_REGISTER, .index = function->register_count}};
        local.operand.is_predicate = is_predicate;
        if (take_if(parser, "<")) {
            local.family_size = (uint32_t)expect_integer(parser, MAX_REGISTERS);
            expect(parser, ">");
        }
        function->register_count += local.family_size ? local.family_size : 1;
        if (function->register_count > MAX_REGISTERS)
            parser_fail(parser, "fewer registers");
        *APPEND(parser->locals, parser->local_count) = local;
        announce(parser, local);
    } while (take_if(parser, ","));
    expect(parser, ";");
}

/* Declares one object at `*top`, the end of the frame or of the kernel's arguments. */
static Slot parse_object(Parser *parser, OperandKind kind, uint32_t *top) {
    Attributes attributes = parse_attributes(parser);
    Token name = expect_word(parser);
    uint64_t size = parse_extent(parser, attributes);
    uint64_t offset = round_up(*top, attributes.alignment);
    if (offset + size > MAX_FRAME_BYTES)
        parser_fail(parser, "at most 512 KiB of local memory");
    Slot slot = {(uint32_t)offset, (uint32_t)size};
    *top = slot.offset + slot.size;
    *APPEND(parser->locals, parser->local_count) =
        (Local){.name = name, .operand = {.kind = kind, .index = slot.offset, .size = slot.size}};
    announce(parser, parser->locals[parser->local_count - 1]);
    return slot;
}

static void parse_parameters(Parser *parser, Slots *slots, OperandKind kind, uint32_t *top) {
    if (!take_if(parser, "("))
        return;
    while (!take_if(parser, ")")) {
        expect(parser, ".param");
        Slot slot = parse_object(parser, kind, top);
        *APPEND(slots->items, slots->count) = slot;
        take_if(parser, ",");
    }
}

static void open_scope(Parser *parser) {
    *APPEND(parser->scopes, parser->scope_count) =
        (Scope){parser->scope, parser->local_count, parser->frame_top};
    parser->scope = (uint32_t)parser->scope_count;
}

static void close_scope(Parser *parser) {
    const Scope *scope = &parser->scopes[parser->scope - 1];
    if (parser->function->frame_bytes < parser->frame_top)
        parser->function->frame_bytes = parser->frame_top;
    parser->local_count = scope->first_local;
    parser->frame_top = scope->frame_top;
    parser->scope = scope->parent;
}

static void parse_jump_table(Parser *parser, Token name) {
    Function *function = parser->function;
    uint64_t first = function->jump_target_count;
    do {
        use_label(parser, expect_word(parser), function->jump_target_count, true);
        *APPEND(function->jump_targets, function->jump_target_count) = 0;
    } while (take_if(parser, ","));
    expect(parser, ";");
    table_put(&parser->jump_tables, label_key(name, 0),
              first << 32 | (function->jump_target_count - first));
}

static void parse_label(Parser *parser, Token name) {
    announce(parser, (Local){name, .operand.index = (uint32_t)parser->function->code_count});
    if (take_if(parser, ".branchtargets"))
        parse_jump_table(parser, name);
    else if (take_if(parser, ".callprototype") || take_if(parser, ".calltargets"))
        skip_statement(parser);
    else
        table_put(&parser->labels, label_key(name, parser->scope),
                  parser->function->code_count + 1);
}

static void parse_labelled_or_guarded(Parser *parser) {
    Operand guard = {0};
    if (take_if(parser, "@")) {
        bool negated = take_if(parser, "!");
        if (!find_local(parser, expect_word(parser), &guard) || guard.kind != OPERAND_REGISTER)
            parser_fail(parser, "a predicate before this");
        guard.negated = negated;
    }
    Token word = expect_word(parser);
    if (take_if(parser, ":"))
        parse_label(parser, word);
    else
        parse_instruction(parser, guard, word);
}

static void parse_statement(Parser *parser) {
    if (take_if(parser, "{")) {
        open_scope(parser);
    } else if (take_if(parser, "}")) {
        close_scope(parser);
    } else if (take_if(parser, ".loc")) {
        parse_loc(parser);
    } else if (take_if(parser, ".reg")) {
        parse_registers(parser);
    } else if (take_if(parser, ".local") || take_if(parser, ".param")) {
        parse_object(parser, OPERAND_FRAME, &parser->frame_top);
        expect(parser, ";");
    } else if (take_if(parser, ".shared")) {
        size_t first = parser->module->variable_count;
        parse_variable(parser, SPACE_SHARED, LINKAGE_PRIVATE);
        while (first < parser->module->variable_count)
            parser->module->variables[first++]->owner = parser->function;
    } else if (take_if(parser, ".pragma")) {
        skip_statement(parser);
    } else if (!take_if(parser, ";")) {
        parse_labelled_or_guarded(parser);
    }
}

static void parse_body(Parser *parser) {
    Function *function = parser->function;
    open_scope(parser);
    while (parser->scope)
        parse_statement(parser);
    *APPEND(function->code, function->code_count) =
        (Instruction){.form.opcode = OP_RET, .place = parser->place};
    resolve_labels(parser);
    function->frame_bytes = (uint32_t)round_up(function->frame_bytes, 16);
    split_depot(parser->module, function);
    analyse_function(function);
    assign_roles(function);
    function->is_defined = true;
}

static void parse_tuning(Parser *parser) {
    while (parser->token.kind == TOKEN_DIRECTIVE) {
        if (take_if(parser, ".pragma")) {
            skip_statement(parser);
            continue;
        }
        Token directive = take(parser);
        uint32_t product = 1;
        while (parser->token.kind == TOKEN_NUMBER || take_if(parser, ","))
            product *= (uint32_t)expect_integer(parser, UINT32_MAX);
        if (token_is(directive, ".maxntid") || token_is(directive, ".reqntid"))
            parser->function->max_threads = product;
    }
}

/* The name stands after the results, which are laid out once the function is known. */
static Token peek_name(Parser *parser) {
    Lexer lexer = parser->lexer;
    Token token = parser->token;
    if (token_is(token, "(")) {
        while (token.kind != TOKEN_END && !token_is(token, ")"))
            token = lexer_next(&lexer);
        token = lexer_next(&lexer);
    }
    return token;
}

/* As with variables, the first definition of a name counts. A file's private functions hide those
 * of earlier files. */
static Function *declare_function(Parser *parser, Token name, Linkage linkage) {
    Module *module = parser->module;
    Function *function = ptx_function(module, name.text, name.length);
    bool is_same = function && (function->number >= parser->first_function ||
                                (function->is_exported && linkage != LINKAGE_PRIVATE));
    if (!is_same || function->is_defined) {
        function = must_calloc(1, sizeof *function);
        function->name = must_format("%.*s", (int)name.length, name.text);
        function->number = (uint32_t)module->function_count;
        *APPEND(module->functions, module->function_count) = function;
    }
    if (!is_same)
        table_put(&module->function_names, hash_text(name.text, name.length),
                  module->function_count);
    function->is_exported = linkage != LINKAGE_PRIVATE;
    function->parameters.count = function->results.count = function->parameter_bytes = 0;
    return function;
}

void parse_function(Parser *parser, bool is_kernel, Linkage linkage) {
    Function *function = parser->function = declare_function(parser, peek_name(parser), linkage);
    function->is_kernel = is_kernel;
    parser->local_count = parser->scope_count = parser->label_use_count = 0;
    parser->scope = parser->frame_top = 0;
    parser->place = NOWHERE;
    parser->is_located = false;
    table_clear(&parser->labels);
    table_clear(&parser->jump_tables);

    parse_parameters(parser, &function->results, OPERAND_FRAME, &parser->frame_top);
    expect_word(parser);
    parse_parameters(parser, &function->parameters, is_kernel ? OPERAND_ARGUMENT : OPERAND_FRAME,
                     is_kernel ? &function->parameter_bytes : &parser->frame_top);
    parse_tuning(parser);
    if (take_if(parser, "{"))
        parse_body(parser);
    else
        expect(parser, ";");
}
