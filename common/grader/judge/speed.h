/* A task's estimated speed as a share of the solution's, and what tasks.txt makes of that. */
#ifndef JUDGE_SPEED_H
#define JUDGE_SPEED_H

#include "outcome.h"
#include "task.h"

/* A share below the floor becomes a missed rule, and one short of `full` earns part of the rules.
 */
void apply_speed_terms(const LabTask *task, Outcome *outcome);

/* Adds the speed to a verdict that is decided, and to its feedback. */
void report_speed(json_t *verdict, FILE *feedback, const TaskEntry *task, const Outcome *outcome);

#endif
