/* Giving make commands as a user does. Suites that do so set SUITE_NEEDS to WORKBOOK_PRODUCTS. */
#ifndef WORKBOOK_H
#define WORKBOOK_H

#include "shell.h"

/* Runs `make ARGUMENTS` on the simulator. BUILD_DIR is scratch()/build, which shares the
 * workbook's own objects with the other tests. */
Outcome make(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Writes one file of a student's work, such as "lab02-matmul/naive.cu", and returns the folder to
 * give as SRC. */
const char *student_file(const char *name, const char *text);

/* The same, with the solution's text after the sed script `edit`, which must change it. */
const char *edited_solution(const char *name, const char *edit);

/* Whether this run grades the lab; tests.mk chooses among the electives. */
bool is_tried(const char *lab);

/* For what costs too much to try in every run: true under ONLY, and otherwise for one in so many
 * numbers, which SEED picks. */
bool is_drawn(size_t number, size_t one_in);

#endif
