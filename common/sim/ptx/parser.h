/* The parser's state. A fault in the module's structure leaves by longjmp, so whatever is allocated
 * must already hang from the Parser or its Module. */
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
    bool is_in_prologue;
    bool is_located; /* it has had a .loc */
} Parser;

typedef enum { LINKAGE_PRIVATE, LINKAGE_EXPORTED, LINKAGE_EXTERN } Linkage;

#endif
