/* The names and shapes that the source gives to arrays, from the debug information of `nvcc -G`.
 * A description is a JSON object:
 *   name      as the source spells it
 *   element   bytes, and the `numbers` in it, each with a label, an offset, bytes and a kind
 *   extents   of its dimensions, the outermost first; 0 where the source does not say */
#ifndef TRACE_TYPES_H
#define TRACE_TYPES_H

#include "base/text.h"

/* A file that cannot be read adds nothing: its arrays are then drawn as PTX sees them. */
void read_types(const char *cubin);

/* Both give NULL for one that is not known. */
json_t *describe_variable(const char *symbol, size_t bytes);
json_t *describe_argument(const char *kernel_symbol, size_t parameter, size_t offset);

#endif
