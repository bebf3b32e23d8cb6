#include "ptx/lexer.h"

#include "base/alloc.h"

#include <ctype.h>
#include <string.h>

static bool looking_at(const Lexer *lexer, const char pair[2]) {
    return lexer->end - lexer->next >= 2 && lexer->next[0] == pair[0] && lexer->next[1] == pair[1];
}

static void skip_past(Lexer *lexer, const char *closer) {
    size_t length = strlen(closer);
    const char *found = memmem(lexer->next, (size_t)(lexer->end - lexer->next), closer, length);
    lexer->next = found ? found + length : lexer->end;
}

static void skip_space_and_comments(Lexer *lexer) {
    while (lexer->next < lexer->end) {
        if (looking_at(lexer, "//"))
            skip_past(lexer, "\n");
        else if (looking_at(lexer, "/*"))
            skip_past(lexer, "*/");
        else if ((unsigned char)*lexer->next <= ' ')
            lexer->next++;
        else
            return;
    }
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

static void skip_name(Lexer *lexer, bool with_dots) {
    while (lexer->next < lexer->end) {
        if (looking_at(lexer, "::"))
            lexer->next += 2;
        else if (is_name_character(*lexer->next) || (with_dots && *lexer->next == '.'))
            lexer->next++;
        else
            return;
    }
}

/* The sign in 2.5e-1 belongs to the number. */
static void skip_exponent(Lexer *lexer, const char *number) {
    bool is_decimal = lexer->next - number > 1 && (number[0] != '0' || number[1] == '.');
    if (is_decimal && tolower((unsigned char)lexer->next[-1]) == 'e' && lexer->next < lexer->end &&
        (*lexer->next == '-' || *lexer->next == '+')) {
        lexer->next++;
        skip_name(lexer, false);
    }
}

static void skip_string(Lexer *lexer) {
    while (lexer->next < lexer->end && *lexer->next != '"')
        lexer->next += *lexer->next == '\\' && lexer->end - lexer->next > 1 ? 2 : 1;
    lexer->next += lexer->next < lexer->end;
}

Token lexer_next(Lexer *lexer) {
    skip_space_and_comments(lexer);
    Token token = {TOKEN_END, lexer->next, 0};
    if (lexer->next == lexer->end)
        return token;
    char first = *lexer->next++;
    if (first == '"') {
        token.kind = TOKEN_STRING;
        skip_string(lexer);
    } else if (first == '.') {
        token.kind = TOKEN_DIRECTIVE;
        skip_name(lexer, false);
    } else if (is_name_character(first) || first == '%') {
        token.kind = isdigit((unsigned char)first) ? TOKEN_NUMBER : TOKEN_WORD;
        skip_name(lexer, true);
        if (token.kind == TOKEN_NUMBER)
            skip_exponent(lexer, token.text);
    } else {
        token.kind = TOKEN_SYMBOL;
    }
    token.length = (size_t)(lexer->next - token.text);
    return token;
}

bool token_is(Token token, const char *text) {
    return token.length > 0 && token.text[0] == text[0] && strlen(text) == token.length &&
           memcmp(token.text, text, token.length) == 0;
}

char *token_unquote(Token token) {
    char *value = must_calloc(token.length + 1, 1);
    char *out = value;
    for (size_t i = 1; i + 1 < token.length; i++) {
        const char *at = &token.text[i];
        if (*at != '\\') {
            *out++ = *at;
        } else if (i + 4 < token.length && isdigit((unsigned char)at[1])) {
            *out++ = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0'));
            i += 3;
        } else {
            *out++ = token.text[++i];
        }
    }
    return value;
}
