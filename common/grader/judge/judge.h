/* A verdict is a JSON object:
 *   lab, title, task, file    which task, and the file that was graded
 *   state                     one of the STATE_ names
 *   points, score
 *   challenge                 whether the task is one
 *   challenges                the lab's challenges, by stem
 *   headline, feedback        one line, and all that there is to say
 *   findings                  each with kind, file, line and summary
 *   estimated_us, speed       of its timed cases, and that as a share of the solution's, in per
 * cent flag                      why an instructor should look, if so gpu "passed" or "failed", if
 * the cases ran on one includes                  the lab's other task files that this one includes
 *   debug                     what `make debug` runs; see records.h
 *
 * These functions show verdicts, to a student working on one lab and to whoever grades. */
#ifndef JUDGE_H
#define JUDGE_H

#include "base/files.h"
#include "base/process.h"

#include <stdio.h>

#define STATE_NOT_STARTED "not started"
#define STATE_NO_COMPILE "does not compile"
#define STATE_WRONG "wrong"
#define STATE_NEEDS_GPU "needs a GPU"
#define STATE_PASSED "passed"

/* The user's choices, which common/make/ keeps as files in the folder `work`. */
typedef struct {
    const char *work;
    const char *source, *seed, *nvcc_flags;
    const char *gpu; /* its name, or NULL */
} Choices;

bool has_state(const json_t *verdict, const char *state);
bool has_passed(const json_t *verdict);

/* Adds to Gradescope's results the speed of a task that has one. Only a pass gets above 0. */
void add_to_leaderboard(json_t *results, const char *task, const char *state, double speed);
double sum_of(const json_t *verdicts, const char *key);
char *describe_run(const Choices *choices);
void note_hold_ups(json_t *verdicts);
void print_scores(const Choices *choices, const json_t *verdicts);

enum { LAB_PASSED = 0, LAB_WRONG = 1, LAB_UNFINISHED = 3 };

int show_lab(const Choices *choices, const json_t *verdicts);
bool show_check(const Choices *choices, const json_t *verdicts);

#endif
