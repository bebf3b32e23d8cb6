/* What the simulator saw of the latest call. */
#ifndef CASES_OBSERVE_H
#define CASES_OBSERVE_H

#include "sim.h"

typedef struct {
    SimLaunch *launches;
    SimWatch *updates; /* for each launch, of the watched output */
    size_t launch_count;
    SimSpan *spans; /* while estimating */
    size_t span_count;
    const char **library_calls;
    size_t library_call_count;
} Seen;

extern Seen seen;

void start_observing(void);

/* NULL for none, as at the start. */
void observe_accesses(void (*accessed)(const SimAccess *access));
void forget_last_call(void);
void watch_output(const void *allocation);

/* Whether it did the work, and did not only clear or copy something beside it; see Blame. */
bool is_working_launch(const SimLaunch *launch);
SimWatch result_updates(void);

uint64_t threads_in_block(const SimLaunch *launch);
uint64_t blocks_in_grid(const SimLaunch *launch);

/* "file:line: note: TEXT" and that line, or "" if it cannot be read. */
char *note_at(Place place, const char *text);

#endif
