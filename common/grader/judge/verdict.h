/* From a task's build and its suite's records to its state, score and feedback. */
#ifndef JUDGE_VERDICT_H
#define JUDGE_VERDICT_H

#include "task.h"

json_t *judge_task(const TaskEntry *task);

#endif
