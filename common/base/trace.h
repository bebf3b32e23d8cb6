/* Which line of the user's host code made a call. Taking a trace is cheap; naming its line runs
 * addr2line, so it is done only for a report. Programs are linked without PIE for this. */
#ifndef SIM_TRACE_H
#define SIM_TRACE_H

#include "base/place.h"

enum { TRACE_DEPTH = 48 }; /* enough to climb out of Thrust */

typedef struct {
    void *returns[TRACE_DEPTH];
    int depth;
} Trace;

Trace trace_here(void);

/* While calls are made for another program: its file, and the trace that stands for any taken here.
 */
void trace_stand_in(const char *program, const Trace *trace);

/* As trace_here(), from a handler installed with SA_SIGINFO, given its third argument. */
Trace trace_interrupted(const void *context);

/* The innermost line that is not the toolkit's, the system's or common/'s. */
PlaceId trace_place(const Trace *trace);

#endif
