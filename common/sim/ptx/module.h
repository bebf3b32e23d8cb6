/* The top level of a module. */
#ifndef SIM_PTX_MODULE_H
#define SIM_PTX_MODULE_H

#include "ptx/program.h"

/* Never NULL: see Module.error. An unknown instruction is no error, but OP_UNSUPPORTED. */
Module *ptx_parse(const char *text, size_t length);

/* Adds one more file of relocatable code to a module with no error. */
void ptx_link(Module *module, const char *text, size_t length);

#endif
