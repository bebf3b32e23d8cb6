/* An instruction and its operands. */
#ifndef SIM_PTX_OPERANDS_H
#define SIM_PTX_OPERANDS_H

#include "ptx/parser.h"

void parse_instruction(Parser *parser, Operand guard, Token mnemonic);

#endif
