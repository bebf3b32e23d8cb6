/* Starting a task's process so that it can do nothing but compute, print and use its socket. */
#ifndef CASES_CONFINE_H
#define CASES_CONFINE_H

#include <stdbool.h>

/* In a fresh child, whose files are in place. Returns only if the program cannot be started. */
void exec_confined(const char *program, bool needs_driver);

#endif
