/* A function: its parameters, scopes, registers, frame and labels. */
#ifndef SIM_PTX_FUNCTION_H
#define SIM_PTX_FUNCTION_H

#include "ptx/parser.h"

void parse_function(Parser *parser, bool is_kernel, Linkage linkage);

#endif
