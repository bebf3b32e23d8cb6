/* Variables: their types, sizes and initial values. */
#ifndef SIM_PTX_DECLARATIONS_H
#define SIM_PTX_DECLARATIONS_H

#include "ptx/parser.h"

/* What a declaration says before its name. */
typedef struct {
    Type type;
    uint32_t alignment, element_bytes;
    bool is_managed;
} Attributes;

Attributes parse_attributes(Parser *parser);

/* The dimensions after a name, as a size in bytes; 0 for []. */
uint64_t parse_extent(Parser *parser, Attributes attributes);
void parse_variable(Parser *parser, Space space, Linkage linkage);

/* A variable's or a function's address, if `name` is one. */
bool find_symbol(Parser *parser, Token name, Constant *address);

#endif
