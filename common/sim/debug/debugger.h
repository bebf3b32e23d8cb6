/* What the runtime and the checks tell a debugger. The machine's part is in machine/events.h. */
#ifndef SIM_DEBUGGER_H
#define SIM_DEBUGGER_H

#include "base/place.h"

/* Joins the debugger that the environment names, if there is one. */
void debugger_connect(void);

/* The thread that the open finding is about, and then the other one of a race. */
void debugger_blame(uint64_t block, unsigned thread);
void debugger_blame_other(uint64_t block, unsigned thread, PlaceId place);

/* After a finding has been printed: stops in the thread to blame, or else in the host. */
void debugger_stop_at_finding(void);

#endif
