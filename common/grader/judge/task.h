/* One task of one student's, and where its products lie. */
#ifndef JUDGE_TASK_H
#define JUDGE_TASK_H

#include "base/lab.h"
#include "judge.h"

typedef struct {
    Choices choices;
    const char *lab_name;
    Lab lab;
    LabTask listed;
    const char *path;    /* the student's file */
    const char *objects; /* the workbook's own */
    bool is_header;
} TaskEntry;

Choices read_choices(const char *work);
TaskEntry find_task(const char *work, const char *objects, const char *lab, const char *name);

/* What was built from the student's file, such as built_file(task, "sim", "log"), and from the
 * grader's, such as graders_file(task, "sim", "suite"). */
char *built_file(const TaskEntry *task, const char *back_end, const char *ending);
char *graders_file(const TaskEntry *task, const char *back_end, const char *ending);

#endif
