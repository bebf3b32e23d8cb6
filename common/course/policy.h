/* The course file: due dates, weights, and what lateness costs whom. */
#ifndef COURSE_POLICY_H
#define COURSE_POLICY_H

#include "base/text.h"

#include <time.h>

typedef enum { RULE_DUE, RULE_WEIGHT, RULE_EXTENSION, RULE_SUBMITTED, RULE_EXCUSED } RuleKind;

/* A line about one lab. */
typedef struct {
    RuleKind kind;
    const char *place;   /* "course.txt:7" */
    const char *lab;     /* as lab_key() gives it, or "all" */
    const char *student; /* composed, or NULL */
    time_t time;
    double number; /* a weight, or an extension's days */
} Rule;

typedef struct {
    const char *path; /* NULL if there is no file */
    double penalty;   /* per cent of a lab's points, for each day begun */
    int slip_days;
    int cutoff; /* the most days that may cost the penalty before the work earns nothing, or -1 */
    Rule *rules;
    size_t rule_count;
} Policy;

/* With "", reads course.txt if there is one. A line that cannot be understood ends the run. */
Policy read_policy(const char *path);

/* "02" for "lab02-matmul", and "02/fast" for "lab02-matmul fast". */
char *lab_key(const char *subject);

bool is_about(const Rule *rule, const char *lab);

/* The lab's due date or weight, or NULL. */
const Rule *lab_rule(const Policy *policy, RuleKind kind, const char *lab);

bool lateness_costs(const Policy *policy);

#endif
