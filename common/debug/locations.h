/* Where a variable is, said in the addresses of sim/debug/addresses.h. */
#ifndef DEBUG_LOCATIONS_H
#define DEBUG_LOCATIONS_H

#include "unit.h"

#include <elfutils/libdw.h>

/* For the assembler: a DWARF expression, or else a location list. NULL if there is nothing to say.
 * `function` is NULL outside all functions. */
char *translate_expression(const Unit *unit, const Function *function, const Dwarf_Op *ops,
                           size_t count);
char *translate_list(const Unit *unit, const Function *function, Dwarf_Attribute *list);

#endif
