/* What a task's grader tells the judge: one JSON object a line, each with an "event".
 *
 *   finding   kind, file, line, summary, report
 *   failure   part, case, size, call, what, details, printed
 *   marker    file, line: the task is not started
 *   finished  the pass ran all its cases; without this, it proves nothing
 *
 * Every record also names its "pass" and "case", and the "failing_call" if one was made to fail. */
#ifndef RECORDS_H
#define RECORDS_H

#include "base/files.h"
#include "base/process.h"

/* A pass is one Criterion test: a walk over some of the task's cases. */
typedef enum {
    PASS_PLAIN,
    PASS_AWKWARD,
    PASS_UNOPTIMISED, /* the small cases on the -G module, for findings only */
    PASS_MEANS,  /* kernel arithmetic is spoilt, which must show; then downloads, which must not */
    PASS_ERRORS, /* each allocation and copy fails in turn */
    PASS_COUNT
} Pass;

/* What a failure costs. */
typedef enum {
    PART_PLAIN,
    PART_AWKWARD,
    PART_CLEAN,
    PART_RULES, /* everything: the numbers were right, by the wrong means */
    PART_COUNT
} Part;

/* Comes on the grader's standard input, where no student's code looks for the seed. */
typedef struct {
    uint64_t seed;
    char folder[256];           /* for the records and for what the task prints */
    char unoptimised_ptx[4096]; /* empty if there is none */
} Orders;

#define RECORDS_FILE "records"

/* Opens the last line of a failure's details, when the pattern of wrong values tells. */
#define LIKELY_CAUSE "Likely cause: "

#endif
