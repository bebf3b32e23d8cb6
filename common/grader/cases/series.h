/* Trying a series of cases in every pass that can tell something about them. */
#ifndef CASES_SERIES_H
#define CASES_SERIES_H

#include "cases/trial.h"

typedef struct {
    Terms terms;
    size_t count;
    /* Places the arrays, calls the task between call_begins() and call_ends(), and compares. It is
     * left by a jump if the task's process ends. */
    void (*try_case)(size_t index);
    /* PASS_FIRST, PASS_SAMPLED or PASS_TIMED; PASS_AGAIN if only a GPU is quick enough. */
    Pass (*first_pass)(size_t index);
} Series;

void run_series(const Series *series);

void call_begins(const char *format, ...) __attribute__((format(printf, 1, 2)));
void call_ends(void);

#endif
