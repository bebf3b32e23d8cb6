/* nvcc's description of types, functions and variables, written again for gdb. */
#ifndef DEBUG_ENTRIES_H
#define DEBUG_ENTRIES_H

#include "unit.h"

#include <elfutils/libdw.h>

/* Writes .debug_info and the sections that it refers to, less the lines, for the assembler.
 * NVIDIA's inlined code in the unit gets the place of its call, so this comes before write_code().
 */
void write_entries(FILE *out, const Unit *unit, Dwarf *original);

/* Any text as an operand of .asciz. */
void write_string(FILE *out, const char *text);

#endif
