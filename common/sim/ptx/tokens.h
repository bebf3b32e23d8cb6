/* Taking tokens and literals, and failing with the place of the fault. */
#ifndef SIM_PTX_TOKENS_H
#define SIM_PTX_TOKENS_H

#include "ptx/parser.h"

_Noreturn void parser_fail(Parser *parser, const char *expected);
Token take(Parser *parser);
bool take_if(Parser *parser, const char *text);
void expect(Parser *parser, const char *text);
Token expect_word(Parser *parser);
uint64_t expect_integer(Parser *parser, uint64_t limit);
void skip_statement(Parser *parser);

/* A literal, with its sign, as the bits of a value of `type`. */
uint64_t parse_literal(Parser *parser, Type type);

#endif
