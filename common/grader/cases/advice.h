/* Mistakes in the shape of a whole launch. Each shows as races or wrong numbers, whose own advice
 * would lead a beginner astray, so it is named first. */
#ifndef CASES_ADVICE_H
#define CASES_ADVICE_H

#include "sim.h"

void advise(const SimLaunch *launch, const char *what);

/* After an ordinary call: fails it if every thread did the work of all. */
void check_work_is_divided(void);

/* After one that went wrong. */
void give_advice(void);

/* After a call on vast arrays. */
void check_reach(void);

#endif
