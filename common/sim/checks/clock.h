/* Sparse vector clocks: maps from a key to the latest time known for it. A Clock never changes once
 * made, and shares its unchanged parts with those it was made from, so passing a lock on costs the
 * logarithm of the number of earlier holders. NULL is the empty clock. */
#ifndef SIM_CLOCK_H
#define SIM_CLOCK_H

#include <stdint.h>

typedef uint32_t Tick;
typedef struct Clock Clock;

/* 0 for a key that is not there. */
Tick clock_get(const Clock *clock, uint64_t key);

/* These replace `*clock`, which holds a reference. */
void clock_raise(Clock **clock, uint64_t key, Tick tick);
void clock_join(Clock **clock, Clock *other);
void clock_drop(Clock **clock);

#endif
