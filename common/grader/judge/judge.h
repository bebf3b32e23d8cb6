/* The program `grade`: it runs a task's grader, turns the records into a verdict, and shows
 * verdicts. It never loads a student's code, and ends soon, so it frees little.
 *
 * A verdict is a JSON object:
 *   lab, title, task, file    which task, and the file that was graded
 *   state                     one of the STATE_ names
 *   points, score
 *   challenge                 whether the task is one
 *   challenges                the lab's challenges, by stem
 *   headline, feedback        one line, and all that there is to say
 *   findings                  each with kind, file, line and summary
 *   flag                      why an instructor should look, if so
 *   gpu                       "passed" or "failed", if the cases ran on one
 *   includes                  the lab's other task files that this one includes
 *   function, pass, case, failing_call
 *                             what `make debug` runs */
#ifndef JUDGE_H
#define JUDGE_H

#include "base/alloc.h"
#include "records.h"

#include <stdbool.h>
#include <stdio.h>

#define STATE_NOT_STARTED "not started"
#define STATE_NO_COMPILE "does not compile"
#define STATE_WRONG "wrong"
#define STATE_NEEDS_GPU "needs a GPU"
#define STATE_PASSED "passed"

/* The user's choices, which common/make/ keeps as files in the folder `work`. */
typedef struct {
    const char *work;
    const char *source;
    const char *seed;
    const char *gpu; /* its name, or NULL */
} Choices;

enum { MAX_FUNCTIONS = 8 };

typedef struct {
    const char *lab, *title;
    const char *name, *stem; /* naive.cu, naive */
    const char *path;        /* the student's file */
    const char *built;       /* what the names of its build products start with */
    const char *contract_object;
    bool is_missing; /* so the skeleton stands in */
    bool is_header, is_challenge;
    json_t *challenges; /* the stems of all the lab's */
    int points;
    const char *functions[MAX_FUNCTIONS];
    size_t function_count;
} TaskEntry;

/* tasks.c */
Choices read_choices(const char *work);
TaskEntry find_task(const Choices *choices, const char *lab, const char *name);

/* A build product's path, such as built_file(task, "sim.log"). */
char *built_file(const TaskEntry *task, const char *ending);

/* builds.c: why the task cannot run on the back end ("sim" or "gpu"), or NULL if it can. */
char *compile_fault(const TaskEntry *task, const char *back_end);
char *link_fault(const TaskEntry *task, const char *back_end);

/* The compiler's messages, as editors expect them. */
char *compiler_messages(const TaskEntry *task, const char *back_end);

/* The paths of all that the task includes. */
json_t *included_files(const TaskEntry *task);

/* signature.c: how the object's functions miss the contract, or NULL. */
char *signature_fault(const TaskEntry *task, const char *object);

/* process.c */
FILE *read_command(char *const *arguments);

/* Runs the grader for a back end, and gives its records. Sets `*noise` to what it printed. */
json_t *run_grader(const Choices *choices, const TaskEntry *task, const char *back_end,
                   char **noise);

/* verdict.c */
json_t *judge_task(const Choices *choices, const TaskEntry *task);

/* feedback.c */
void print_indented(FILE *out, const char *text, int indent);
void print_failure(FILE *out, const json_t *failure);
void print_repeat_command(FILE *out, const Choices *choices, const TaskEntry *task);

/* Where a newcomer should begin, as "file:line: TODO 1: ...". */
char *first_todo(const TaskEntry *task, int marker_line);

/* scorecard.c */
bool has_state(const json_t *verdict, const char *state);
bool has_passed(const json_t *verdict);
int sum_of(const json_t *verdicts, const char *key);
char *describe_run(const Choices *choices);
void note_hold_ups(json_t *verdicts);
void print_scores(const Choices *choices, const json_t *verdicts);

enum { LAB_PASSED = 0, LAB_WRONG = 1, LAB_UNFINISHED = 3 };

int show_lab(const Choices *choices, const json_t *verdicts);
bool show_check(const Choices *choices, const json_t *verdicts);

/* exports.c */
void write_reports(const Choices *choices, const json_t *verdicts, const char *folder);

#endif
