/* Looking up the registers, objects and labels that a function declares. */
#ifndef SIM_PTX_NAMES_H
#define SIM_PTX_NAMES_H

#include "ptx/parser.h"

bool find_local(const Parser *parser, Token name, Operand *operand);
void use_label(Parser *parser, Token name, size_t index, bool in_table);
uint64_t label_key(Token name, uint32_t scope);
void resolve_labels(Parser *parser);

#endif
