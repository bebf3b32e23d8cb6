/* The PTX of one source file, compiled with -G, and what the names in its DWARF stand for. */
#ifndef DEBUG_UNIT_H
#define DEBUG_UNIT_H

#include "base/text.h"
#include "ptx/program.h"

#include <stdio.h>

typedef struct {
    Module *module;
    Strings files;    /* by their numbers in the PTX, less one */
    uint64_t *starts; /* each function's address, and then the end of the last */
    char *sections;   /* the DWARF, for the assembler; its addresses are labels and symbols */
} Unit;

/* Lays its code out from `address`. */
Unit read_unit(const char *text, uint64_t address);

/* A place in the code. */
typedef struct {
    const Function *function; /* NULL if the number is no label's */
    size_t index;
} Label;

/* An object in memory: one of the module's, or else one in a frame or among a kernel's arguments.
 */
typedef struct {
    const Variable *variable;
    Operand operand;
} Object;

Label label_of(const Unit *unit, uint64_t number);
Object object_of(const Unit *unit, uint64_t number);

/* DWARF's number for a PTX register is the characters of its name. */
Operand register_of(const Function *function, uint64_t number);

uint64_t address_at(const Unit *unit, Label label);

#endif
