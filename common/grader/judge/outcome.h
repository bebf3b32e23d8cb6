/* What one run of a task's suite came to, and the share of the points that it earns. */
#ifndef JUDGE_OUTCOME_H
#define JUDGE_OUTCOME_H

#include "records.h"

typedef struct {
    unsigned tests[SHARE_COUNT], right[SHARE_COUNT]; /* by the share that their names give */
    json_t *failures[COST_COUNT];                    /* the smallest of each */
    json_t *telling;  /* the smallest failure that has a likely cause */
    json_t *findings; /* distinct, simplest first, and without `unsupported` */
    json_t *advice, *picture, *printed, *marker, *unsupported;
    json_t *first_case;
    json_t *slowest;                   /* of the timed cases */
    json_t *cut_short, *moving_little; /* one of them, if any */
    double estimated_us;               /* of them all */
    double shortfall; /* the part of the rules' share that its speed does not earn */
} Outcome;

Outcome outcome_of(const json_t *records);

bool has_right_results(const Outcome *outcome);

/* From 0 to 1. Mending one thing never lowers it. */
double part_earned(const Outcome *outcome, Share share);

bool is_faultless(const Outcome *outcome);

#endif
