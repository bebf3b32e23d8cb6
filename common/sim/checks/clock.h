/* Sparse vector clocks: maps from a key to the latest time known for it. A Clock never changes once
 * made, and shares its unchanged parts with those it was made from, so passing a lock on costs the
 * logarithm of the number of earlier holders. NULL is the empty clock.
 *
 * Threads that pass through many locks come to hold large clocks with little in common. Those are
 * not merged but only paired, and searched when asked. */
#ifndef SIM_CLOCK_H
#define SIM_CLOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Tick;
typedef struct Clock Clock;

/* Whether one of the keys has a time after `tick`. True also where the clock is too tangled to tell
 * soon, so the doubt can hide a race and never invent one. */
bool clock_is_past(const Clock *clock, const uint64_t *keys, size_t key_count, Tick tick);

/* These replace `*clock`, which holds a reference. */
void clock_raise(Clock **clock, uint64_t key, Tick tick);
void clock_join(Clock **clock, Clock *other);
void clock_drop(Clock **clock);

#endif
