/* What the compiler and the linker left behind, for a back end: "sim" or "gpu". */
#ifndef JUDGE_BUILDS_H
#define JUDGE_BUILDS_H

#include "task.h"

/* Why the task cannot run, or NULL if it can. The first leaves linking out. */
char *compile_fault(const TaskEntry *task, const char *back_end);
char *build_fault(const TaskEntry *task, const char *back_end);

/* The compiler's messages, as editors expect them. */
char *compiler_messages(const TaskEntry *task, const char *back_end);

/* The paths of all that the task includes. */
Strings included_files(const TaskEntry *task);

#endif
