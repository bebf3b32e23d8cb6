/* What ptxas decided about each kernel, read from the machine code that it made: an ELF file. */
#ifndef SIM_CUBIN_H
#define SIM_CUBIN_H

#include "base/table.h"

/* For each thread. Both are 0 where there is no machine code. */
typedef struct {
    uint32_t registers;
    uint32_t local_bytes; /* its stack: arrays, calls and spilled registers */
} Resources;

/* Adds the file's kernels to `kernels`. A damaged file adds less, or nothing. */
void cubin_read(Table *kernels, const uint8_t *bytes, size_t size);

Resources cubin_resources(const Table *kernels, const char *name);

#endif
