/* Breakpoints' conditions, which gdb sends as bytecode so that a thread need not stop to be asked.
 * See "Agent Expressions" in its manual. */
#ifndef SIM_CONDITION_H
#define SIM_CONDITION_H

#include "debug/threads.h"

/* `list` is "X<length>,<bytes>" once or more. True if any holds, or cannot be worked out here:
 * gdb tries the condition again itself. */
bool any_condition_holds(const char *list, Thread thread);

#endif
