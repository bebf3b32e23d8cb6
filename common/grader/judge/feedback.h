/* The text of a task's feedback. */
#ifndef JUDGE_FEEDBACK_H
#define JUDGE_FEEDBACK_H

#include "outcome.h"
#include "task.h"

/* Says all that is wrong, first things first, and returns the record that it leads with. */
const json_t *explain_outcome(FILE *out, const Outcome *outcome);
char *headline_of(const json_t *record, const LabTask *task);

void print_output(FILE *out, const json_t *record);
void print_shares(FILE *out, const LabTask *task, const Outcome *outcome);
void print_repeat_command(FILE *out, const TaskEntry *task);
void print_trace_command(FILE *out, const TaskEntry *task);
void print_profile_command(FILE *out, const TaskEntry *task);

/* Where a newcomer should begin, as "file:line: TODO 1: ...". */
char *first_todo(const TaskEntry *task, int marker_line);

#endif
