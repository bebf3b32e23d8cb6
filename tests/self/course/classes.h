/* Making a class in scratch()/in and grading it into scratch()/out. Most tests use lab 01, whose
 * tasks are plain C and so compile in a fraction of nvcc's time. */
#ifndef CLASSES_H
#define CLASSES_H

#include "workbook.h"

#define LAB01 "lab01-cholesky-inverse"

/* Runs shell commands in scratch(), where they must succeed. $TOP is the workbook, $SOLVED lab 01's
 * solutions, and `pack FOLDER ZIP` makes a zip. */
Outcome in_scratch(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Writes scratch()/in/NAME. */
void hand_in(const char *name, const char *text);

/* The text of lab 01's solve.c, which is worth 50 points. */
const char *right_answer(void);

/* `make grade` on lab 01's task `solve`, with no sandbox. `from` is relative to scratch(), and
 * `more` may override any variable. */
Outcome grade(const char *from, const char *more);

/* A script for LAUNCHER that lifts the grader's own confinement of tasks, and goes on with `rest`.
 */
char *unconfining_launcher(const char *rest);

/* The contents of scratch()/out/NAME. */
Outcome output(const char *name);

/* A copy of the workbook in scratch()/workbook, with all that is built. */
void copy_workbook(void);

#define EXPECT_OUTPUT(name, text)                                                                  \
    cr_expect_str_eq(output(name).output, text, "%s is:\n%s", name, output(name).output)

#endif
