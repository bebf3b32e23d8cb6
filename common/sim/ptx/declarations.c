#include "ptx/declarations.h"

#include "base/alloc.h"
#include "ptx/decode.h"
#include "ptx/tokens.h"

static const uint64_t MAX_VARIABLE_BYTES = (uint64_t)1 << 36;

Attributes parse_attributes(Parser *parser) {
    Attributes attributes = {0};
    uint32_t elements = 1;
    bool is_pointer = false; /* what follows .ptr describes the target */
    while (parser->token.kind == TOKEN_DIRECTIVE) {
        Token token = take(parser);
        Type type = decode_type(token.text + 1, token.length - 1);
        if (type != TYPE_NONE) {
            attributes.type = type;
        } else if (token_is(token, ".align")) {
            uint32_t alignment = (uint32_t)expect_integer(parser, 1 << 16);
            attributes.alignment = is_pointer ? attributes.alignment : alignment;
        } else if (token_is(token, ".v2") || token_is(token, ".v4")) {
            elements = (uint32_t)(token.text[2] - '0');
        } else if (token_is(token, ".b128")) {
            attributes.type = TYPE_B64;
            elements = 2;
        } else if (token_is(token, ".ptr")) {
            is_pointer = true;
        } else if (token_is(token, ".attribute")) {
            while (!take_if(parser, ")"))
                attributes.is_managed |= token_is(take(parser), ".managed");
        }
    }
    attributes.element_bytes = type_bytes(attributes.type) * elements;
    if (attributes.alignment == 0)
        attributes.alignment = attributes.element_bytes;
    return attributes;
}

uint64_t parse_extent(Parser *parser, Attributes attributes) {
    uint64_t bytes = attributes.element_bytes;
    while (take_if(parser, "[")) {
        bool is_open = token_is(parser->token, "]");
        bytes *= is_open ? 0 : expect_integer(parser, MAX_VARIABLE_BYTES / (bytes ? bytes : 1));
        expect(parser, "]");
    }
    return bytes;
}

bool find_symbol(Parser *parser, Token name, Constant *address) {
    *address = (Constant){.variable = ptx_variable(parser->module, name.text, name.length),
                          .function = ptx_function(parser->module, name.text, name.length)};
    return address->variable || address->function;
}

/* name, generic(name), or either plus an offset. */
static Constant parse_address_value(Parser *parser) {
    bool generic = take_if(parser, "generic");
    if (generic)
        expect(parser, "(");
    Constant address = {0};
    if (!find_symbol(parser, expect_word(parser), &address))
        parser_fail(parser, "a declared name before this");
    address.generic = generic;
    if (generic)
        expect(parser, ")");
    if (take_if(parser, "+") || token_is(parser->token, "-"))
        address.value = parse_literal(parser, TYPE_S64);
    return address;
}

static Initializer parse_element(Parser *parser, Type type) {
    Initializer element = {.size = (uint8_t)type_bytes(type)};
    if (parser->token.kind == TOKEN_WORD) {
        element.value = parse_address_value(parser);
        return element;
    }
    element.value.value = parse_literal(parser, type);
    if (element.value.value && take_if(parser, "(")) { /* 0xFF00(name): one byte of an address */
        element.first_byte = (uint8_t)(__builtin_ctzll(element.value.value) / 8);
        element.value = parse_address_value(parser);
        expect(parser, ")");
    }
    return element;
}

static void parse_initializers(Parser *parser, Variable *variable, Type type) {
    uint64_t offset = 0;
    while (!token_is(parser->token, ";")) {
        if (take_if(parser, "{") || take_if(parser, "}") || take_if(parser, ","))
            continue;
        Initializer element = parse_element(parser, type);
        element.offset = offset;
        offset += element.size;
        if (element.value.value || element.value.variable || element.value.function)
            *APPEND(variable->initializers, variable->initializer_count) = element;
    }
    if (variable->size < offset)
        variable->size = offset;
}

/* Files that export one name share one variable, and its first definition counts. What a later one
 * says goes into a variable that has no entry among the names. */
static Variable *declare_variable(Parser *parser, Token name, Linkage linkage) {
    Module *module = parser->module;
    Variable *known = ptx_variable(module, name.text, name.length);
    bool is_same = known && known->is_exported && linkage != LINKAGE_PRIVATE;
    if (is_same && !known->is_defined)
        return known;
    Variable *variable = must_calloc(1, sizeof *variable);
    variable->name = must_format("%.*s", (int)name.length, name.text);
    variable->is_exported = linkage != LINKAGE_PRIVATE;
    *APPEND(module->variables, module->variable_count) = variable;
    if (!is_same)
        table_put(&module->variable_names, hash_text(name.text, name.length),
                  module->variable_count);
    return variable;
}

void parse_variable(Parser *parser, Space space, Linkage linkage) {
    Attributes attributes = parse_attributes(parser);
    do {
        Variable *variable = declare_variable(parser, expect_word(parser), linkage);
        variable->space = space;
        variable->alignment = attributes.alignment;
        variable->is_managed = attributes.is_managed;
        variable->is_defined = linkage != LINKAGE_EXTERN;
        variable->is_dynamic = !variable->is_defined && space == SPACE_SHARED;
        variable->size = parse_extent(parser, attributes);
        if (variable->is_defined && take_if(parser, "="))
            parse_initializers(parser, variable, attributes.type);
    } while (take_if(parser, ","));
    expect(parser, ";");
}
