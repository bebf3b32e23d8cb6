/* What kernels did, by launch and by source line. */
#ifndef SIM_COUNTERS_H
#define SIM_COUNTERS_H

#include "machine/events.h"

/* Everything since counts_reset(). */
typedef struct {
    SimCounts *by_place;
    size_t place_count;
    uint64_t launches;
    uint64_t bytes_to_device, bytes_to_host, copies, allocations, library_calls;
} Tally;

Tally *tally(void);
SimCounts counts_total(const SimCounts *by_place, size_t count);

/* profile.c: adds a launch to the file that SIM_PROFILE names, which is written at exit. */
void profile_add(const Launch *launch, const SimLaunch *summary, size_t place_count);
void profile_add_span(const SimSpan *span);
bool profile_write(void);

typedef uint64_t Cost(const SimCounts *counts);

Cost sectors_of, atomics_of;

/* NOWHERE if no line has any of that cost. */
PlaceId costliest_place(const SimCounts *by_place, size_t count, Cost *cost);

#endif
