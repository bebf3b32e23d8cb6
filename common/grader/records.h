/* What passes between the judge and a task's Criterion suite. Both are trusted: the student's code
 * runs in a third process. The suite's standard output is a file in memory whose first line holds
 * the orders. The suite appends its records, each a JSON object on a line of its own.
 *
 * The orders:
 *   seed         as text
 *   program      the task's, linked for this back end
 *   unoptimised  its `nvcc -G` PTX, if it has any
 *   quiet        Criterion is to print nothing
 *   debug        a record's test, case, pass and failing_call: try only that, with the process that
 *                is at the other end of the socket `address`, or else with the variables of `trace`
 * set
 *
 * A record has an "event", and names its "test". These also name the "call", its "size" in numbers,
 * and the "case", "pass" and "failing_call" that repeat it:
 *   finding          kind, file, line, summary, report
 *   failure          cost, what, details, printed
 *   advice           what, details: the mistake from which the rest seems to follow
 *   printed          printed
 *   timed            us, card, details, moves_little; and a fault, if `us` is of only part of the
 * call marker           file, line: the task is not started hopeless         the test has failed,
 * and further ones of its kind are not tried opened, closed   around each TRY These come from
 * Criterion's hooks: began, ended     a test; the second says whether it was "skipped", and has
 * "failed" finished         the whole suite assertion        what, file, line: one of the suite's
 * own has failed, in the test that began */
#ifndef RECORDS_H
#define RECORDS_H

#include "base/lab.h"

typedef enum {
    COST_RESULT,  /* the test's part of the plain or the awkward share */
    COST_CLEAN,   /* the clean share */
    COST_RULE,    /* the rules' share */
    COST_ALL,     /* the exercise was avoided */
    COST_EXCUSED, /* a wrong result that comes only of a race, which is paid for already */
    COST_COUNT
} Cost;

/* A test's name says which share it counts towards. */
static inline Share share_of_test(const char *name) {
    return starts_with(name, "plain")  ? SHARE_PLAIN
           : starts_with(name, "rule") ? SHARE_RULES
                                       : SHARE_AWKWARD;
}

/* Opens the last line of a failure's details, when the pattern of wrong values tells. */
#define LIKELY_CAUSE "Likely cause: "

/* The objects in the file, the orders first. Other lines, which a test may print, are left out. */
json_t *read_records(int file);

#endif
