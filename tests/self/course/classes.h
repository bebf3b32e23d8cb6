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

/* The same, but for matrices of this size. */
const char *wrong_at_size(int n);

/* What `make grade` runs once it has built the kit: on lab 01's task `solve`, with no sandbox and
 * the policy of scratch()/course.txt. `from` is relative to scratch(), and `more` may override any
 * variable. */
Outcome grade(const char *from, const char *more);
Outcome grade_into(const char *to, const char *from, const char *more);

/* The same for `make gradebook`, from scratch()/labs into scratch()/term. */
Outcome join_term(const char *more);

/* Writes a roster, and returns "ROSTER=" and its path. */
char *roster(const char *text);

/* A script for LAUNCHER that lifts the grader's own confinement of tasks, and goes on with `rest`.
 */
char *unconfining_launcher(const char *rest);

/* The contents of scratch()/out/NAME. */
Outcome output(const char *name);

/* A copy of the workbook in scratch()/workbook with one lab, and what is built for that. With "*"
 * it has all labs, and none built. */
void copy_workbook(const char *lab);

/* As in_scratch(), in that copy. */
Outcome in_workbook(const char *commands);

/* The heading of grades.csv. */
#define GRADES "student,status,score,solve\n"

#define EXPECT_OUTPUT(name, text)                                                                  \
    cr_expect_str_eq(output(name).output, text, "%s is:\n%s", name, output(name).output)

#endif
