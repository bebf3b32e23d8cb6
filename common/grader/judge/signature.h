/* Comparing a task's functions with the contract. C linkage carries no types, so a wrong signature
 * would link and then read the wrong arguments. Both objects' debug information does carry them. */
#ifndef JUDGE_SIGNATURE_H
#define JUDGE_SIGNATURE_H

#include "task.h"

/* How the object's functions differ from their namesakes in `contract`, or NULL. */
char *signature_fault(const TaskEntry *task, const char *object, const char *contract);

#endif
