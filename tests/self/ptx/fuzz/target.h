#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

/* Parses any bytes, and aborts if a module that was accepted would lead the machine astray. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* How many inputs have been accepted as modules. */
size_t accepted_count(void);

#endif
