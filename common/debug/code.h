/* Stand-ins for a unit's functions: room for their code, their lines, and how to unwind them. */
#ifndef DEBUG_CODE_H
#define DEBUG_CODE_H

#include "unit.h"

/* Writes .text, .debug_line and .debug_frame, for the assembler. */
void write_code(FILE *out, const Unit *unit);

#endif
