/* What only the grader can tell `make trace`. These add lines to the log that sim/recorder/log.h
 * describes, and do nothing unless the orders ask for one:
 *   call      text
 *   given     name, start, element, extents: an array of that call, as trace/types.h has them
 *   failure   what, details */
#ifndef CASES_TRACING_H
#define CASES_TRACING_H

#include <jansson.h>

void trace_call(void);
void trace_failure(json_t *failure); /* NULL for none */

#endif
