/* PTX text as tokens. */
#ifndef SIM_LEXER_H
#define SIM_LEXER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    TOKEN_END,
    TOKEN_DIRECTIVE, /* .reg */
    TOKEN_WORD,      /* ld.global.f32, %tid.x, $L__BB0_2 */
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its quotes */
    TOKEN_SYMBOL, /* any other single character */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t length;
} Token;

typedef struct {
    const char *next, *end;
} Lexer;

Token lexer_next(Lexer *lexer);
bool token_is(Token token, const char *text);

/* A string token's value. Free it. */
char *token_unquote(Token token);

#endif
