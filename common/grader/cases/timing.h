/* The estimate of a timed case's call. Only a sample of its blocks run, so values may be wrong. */
#ifndef CASES_TIMING_H
#define CASES_TIMING_H

#include "sim.h"

void timing_begins(void);

/* The longest launch is described, for the feedback. */
void note_timed_launch(const SimLaunch *launch, char *describe(const SimLaunch *));
void note_timed_span(const SimSpan *span);

/* `fault` says why the call did not come to its end, or is NULL. */
void record_timing(const char *fault);

#endif
