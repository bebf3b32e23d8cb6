/* Running a lab's program, built from the solutions for the simulator. */
#ifndef PROGRAMS_H
#define PROGRAMS_H

#include "shell.h"

static inline Outcome run_lab(int lab, const char *arguments) {
    return shell("%s/self/programs/lab%02d %s", build_dir(), lab, arguments);
}

/* A run that must succeed, with every task called and right, and no time shown as measured. */
static inline Outcome run_lab_well(int lab, const char *arguments) {
    Outcome outcome = run_lab(lab, arguments);
    EXPECT_STATUS(outcome, 0);
    EXPECT_SAYS(outcome, "Back end: simulator");
    const char *const never[] = {"WRONG", "skipped", "median time", "warning", "error"};
    for (size_t i = 0; i < sizeof never / sizeof *never; i++)
        EXPECT_SILENT_ON(outcome, never[i]);
    return outcome;
}

static inline void expect_lab_refuses(int lab, const char *arguments, const char *message) {
    Outcome outcome = run_lab(lab, arguments);
    EXPECT_STATUS(outcome, 2);
    EXPECT_SAYS(outcome, message);
}

/* Makes each run of spaces one space, so that a test need not know the width of a column. */
static inline Outcome squeezed(Outcome outcome) {
    char *to = outcome.output;
    for (const char *from = outcome.output; *from; from++)
        if (from[0] != ' ' || from[1] != ' ')
            *to++ = *from;
    *to = '\0';
    return outcome;
}

#endif
