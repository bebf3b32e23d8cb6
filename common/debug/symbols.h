/* All that gdb, the relay and the simulator need to know of a program's kernels. */
#ifndef DEBUG_SYMBOLS_H
#define DEBUG_SYMBOLS_H

#include <stdint.h>

/* The host function that launches a kernel. It has the kernel's name and lines, so gdb gives it
 * the kernel's breakpoints too. */
typedef struct {
    uint64_t start, end, kernel;
} Stub;

/* Finds the PTX in the file `holder`, and writes into `folder`:
 *   unit-N.elf    symbols for each source file's kernels
 *   symbols.gdb   the commands that load those
 *   functions     an array of CodeFact
 *   stubs         an array of Stub, for `program` */
void write_symbols(const char *folder, const char *program, const char *holder);

#endif
