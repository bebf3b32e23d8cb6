/* What the files of the parser share. A fault in the module's structure leaves by longjmp, so
 * whatever is allocated must already hang from the Parser or its Module. */
#ifndef SIM_PARSER_H
#define SIM_PARSER_H

#include "ptx/lexer.h"
#include "ptx/program.h"

#include <setjmp.h>

/* A name declared inside a function. */
typedef struct {
    Token name;
    uint32_t family_size; /* %r<16> declares %r0 to %r15; 0 for a single name */
    Operand operand;
} Local;

typedef struct {
    uint32_t parent;
    size_t first_local;
    uint32_t frame_top;
} Scope;

/* A use of a label, resolved at the function's end. */
typedef struct {
    Token name;
    uint32_t scope;
    size_t index; /* of the branch, or of the entry in jump_targets */
    bool in_table;
} LabelUse;

typedef struct {
    char *path;
    bool is_users, is_cub_or_thrust;
} SourceFile;

typedef struct {
    Lexer lexer;
    Token token; /* the next one, not yet taken */
    const char *text;
    jmp_buf failure;
    Module *module;
    size_t first_function; /* those before it came from other files */
    Table constants, spellings;
    SourceFile *files;
    size_t file_count;
    Table file_numbers;
    Table located; /* the user's line behind each .loc seen so far */

    /* The function being read. */
    Function *function;
    Local *locals;
    size_t local_count;
    Scope *scopes;
    size_t scope_count;
    uint32_t scope, frame_top;
    Table labels, jump_tables;
    LabelUse *label_uses;
    size_t label_use_count;
    PlaceId place;
    bool is_located; /* it has had a .loc */
} Parser;

/* What a declaration says before its name. */
typedef struct {
    Type type;
    uint32_t alignment, element_bytes;
    bool is_managed;
} Attributes;

typedef enum { LINKAGE_PRIVATE, LINKAGE_EXPORTED, LINKAGE_EXTERN } Linkage;

/* tokens.c */
_Noreturn void parser_fail(Parser *parser, const char *expected);
Token take(Parser *parser);
bool take_if(Parser *parser, const char *text);
void expect(Parser *parser, const char *text);
Token expect_word(Parser *parser);
uint64_t expect_integer(Parser *parser, uint64_t limit);
void skip_statement(Parser *parser);

/* A literal, with its sign, as the bits of a value of `type`. */
uint64_t parse_literal(Parser *parser, Type type);

/* declarations.c */
Attributes parse_attributes(Parser *parser);

/* The dimensions after a name, as a size in bytes; 0 for []. */
uint64_t parse_extent(Parser *parser, Attributes attributes);
void parse_variable(Parser *parser, Space space, Linkage linkage);

/* A variable's or a function's address, if `name` is one. */
bool find_symbol(Parser *parser, Token name, Constant *address);

/* locations.c */
void collect_files(Parser *parser);
void parse_loc(Parser *parser);

/* function.c */
void parse_function(Parser *parser, bool is_kernel, Linkage linkage);
bool find_local(const Parser *parser, Token name, Operand *operand);
void use_label(Parser *parser, Token name, size_t index, bool in_table);
uint64_t label_key(Token name, uint32_t scope);

/* operands.c */
void parse_instruction(Parser *parser, Operand guard, Token mnemonic);

/* depot.c */
void split_depot(const Module *module, Function *function);

/* flow.c */
void analyse_function(Function *function);

#endif
