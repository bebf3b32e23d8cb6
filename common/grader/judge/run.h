/* Running a task's Criterion suite on a back end; see records.h. */
#ifndef JUDGE_RUN_H
#define JUDGE_RUN_H

#include "task.h"

/* Its records. If the suite itself fails, that is no fault of the task's, and ends this program. */
json_t *run_suite(const TaskEntry *task, const char *back_end);

/* With Criterion's own options and output. */
bool show_suite(const TaskEntry *task, const char *back_end, char **options);

/* Has the suite try what `debug` names, on the task's `program`, which this process becomes. */
_Noreturn void debug_with_suite(const TaskEntry *task, const char *back_end, json_t *debug,
                                char **program);

/* Tries the one case, with the recorder on. */
void trace_with_suite(const TaskEntry *task, json_t *debug);

#endif
