#include "ptx/locations.h"

#include "base/alloc.h"
#include "ptx/tokens.h"

#include <limits.h>
#include <string.h>

/* The .file lines follow the code that refers to them, so they are read first. */
void collect_files(Parser *parser) {
    Lexer start = parser->lexer;
    Token first = parser->token;
    while (parser->token.kind != TOKEN_END) {
        if (!token_is(take(parser), ".file"))
            continue;
        uint64_t number = expect_integer(parser, INT_MAX);
        char *path = token_unquote(take(parser));
        bool is_users = is_users_file(path);
        *APPEND(parser->files, parser->file_count) = (SourceFile){
            path, is_users, !is_users && (strstr(path, "/cub/") || strstr(path, "/thrust/"))};
        table_put(&parser->file_numbers, number, parser->file_count);
    }
    parser->lexer = start;
    parser->token = first;
}

typedef struct {
    const SourceFile *file; /* NULL if it was never declared */
    int line, column;
    uint64_t key;
} Position;

static Position parse_position(Parser *parser) {
    uint64_t number = expect_integer(parser, INT_MAX);
    uint64_t line = expect_integer(parser, INT_MAX);
    uint64_t column = expect_integer(parser, INT_MAX);
    uint64_t index = table_get(&parser->file_numbers, number);
    return (Position){index ? &parser->files[index - 1] : NULL, (int)line, (int)column,
                      hash_mix(hash_mix(0, number << 32 | line), column)};
}

/* The user's line at a position, or else the one into which that position was last inlined. */
static PlaceId users_line(const Parser *parser, Position position) {
    if (position.file && position.file->is_users && position.line > 0)
        return place_intern(position.file->path, position.line);
    uint64_t found = table_get(&parser->located, position.key);
    return found ? (PlaceId)(found - 1) : NOWHERE;
}

void parse_loc(Parser *parser) {
    Position position = parse_position(parser);
    PlaceId caller = NOWHERE;
    while (take_if(parser, ",")) {
        if (take_if(parser, "inlined_at")) {
            caller = users_line(parser, parse_position(parser));
        } else {
            expect(parser, "function_name");
            expect_word(parser);
            if (take_if(parser, "+"))
                take(parser);
        }
    }
    if (!position.file || position.line == 0) /* code that the optimiser merged or moved */
        return;
    table_put(&parser->located, position.key, caller + 1U);
    parser->place = users_line(parser, position);
    parser->function->uses_cub_or_thrust |= position.file->is_cub_or_thrust;
    if (!parser->is_located)
        parser->is_in_prologue = true; /* which has lines and no columns */
    if (position.column > 0 && parser->is_in_prologue) {
        parser->function->body_start = parser->function->code_count;
        parser->is_in_prologue = false;
    }
    if (!parser->is_located)
        parser->function->place = parser->place;
    parser->is_located = true;
}
