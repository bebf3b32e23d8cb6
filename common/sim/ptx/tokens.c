#include "ptx/tokens.h"

#include "base/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void parser_fail(Parser *parser, const char *expected) {
    int line = 1;
    for (const char *at = parser->text; at < parser->token.text; at++)
        line += *at == '\n';
    int shown = parser->token.length < 40 ? (int)parser->token.length : 40;
    parser->module->error = must_format("PTX line %d: expected %s, found '%.*s'", line, expected,
                                        shown, parser->token.text);
    longjmp(parser->failure, 1);
}

Token take(Parser *parser) {
    Token token = parser->token;
    if (token.kind == TOKEN_END)
        parser_fail(parser, "more text");
    parser->token = lexer_next(&parser->lexer);
    return token;
}

bool take_if(Parser *parser, const char *text) {
    if (!token_is(parser->token, text))
        return false;
    take(parser);
    return true;
}

void expect(Parser *parser, const char *text) {
    if (!take_if(parser, text))
        parser_fail(parser, text);
}

Token expect_word(Parser *parser) {
    if (parser->token.kind != TOKEN_WORD)
        parser_fail(parser, "a name");
    return take(parser);
}

uint64_t expect_integer(Parser *parser, uint64_t limit) {
    uint64_t value = parse_literal(parser, TYPE_U64);
    if (value > limit)
        parser_fail(parser, "a smaller number before this");
    return value;
}

void skip_statement(Parser *parser) {
    while (!take_if(parser, ";"))
        take(parser);
}

static uint64_t real_bits(double value, Type type) {
    uint64_t bits = 0;
    float narrow = (float)value;
    if (type_bytes(type) == 8)
        memcpy(&bits, &value, sizeof value);
    else
        memcpy(&bits, &narrow, sizeof narrow);
    return bits;
}

/* 0f3F800000 and 0d3FF0000000000000 give a float's or a double's exact bits. ptxas narrows the
 * second to a float, but never widens the first. */
static uint64_t hexadecimal_real(const char *text, Type type) {
    uint64_t bits = strtoull(text + 2, NULL, 16);
    double wide = 0;
    memcpy(&wide, &bits, sizeof wide);
    return tolower(text[1]) == 'd' && type == TYPE_F32 ? real_bits(wide, type) : bits;
}

uint64_t parse_literal(Parser *parser, Type type) {
    bool negative = take_if(parser, "-");
    char text[64] = {0};
    if (parser->token.kind != TOKEN_NUMBER || parser->token.length >= sizeof text)
        parser_fail(parser, "a number");
    Token token = take(parser);
    memcpy(text, token.text, token.length);
    int prefix = text[0] == '0' ? tolower(text[1]) : 0;
    uint64_t sign_bit = (uint64_t)negative << (8 * type_bytes(type) - 1);
    if (prefix == 'f' || prefix == 'd')
        return hexadecimal_real(text, type) ^ sign_bit;
    if (prefix != 'x' && strpbrk(text, ".eE"))
        return real_bits(strtod(text, NULL), type) ^ sign_bit;
    uint64_t value = prefix == 'b' ? strtoull(text + 2, NULL, 2) : strtoull(text, NULL, 0);
    if (type == TYPE_PRED)
        return value != 0;
    return negative ? -value : value;
}
