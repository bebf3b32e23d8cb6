/* From a mnemonic such as ld.global.v4.f32 to what it means. */
#ifndef SIM_DECODE_H
#define SIM_DECODE_H

#include "ptx/instruction.h"

typedef struct {
    Form form;
    uint8_t results; /* operands, 0 or 1; one operand may list several registers */
    uint8_t min_sources, max_sources;
} Decoded;

/* Anything not fully understood gives OP_UNSUPPORTED. */
Decoded decode_mnemonic(const char *text, size_t length);

/* "u32" and the like, or TYPE_NONE. */
Type decode_type(const char *text, size_t length);

#endif
