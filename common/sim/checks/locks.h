/* A lock's holders come in any order. So what one does between taking the lock and fencing races
 * with the next holder too, although in this run it was published before that one came.
 *
 * A lock is a word that a thread changes by an exchange or a compare-and-swap whose result it
 * tests, and later sets back to what it found. */
#ifndef SIM_LOCKS_H
#define SIM_LOCKS_H

#include "checks/order.h"

/* For each lane of an atomic or volatile access that changes memory, before that orders anything.
 */
void note_lock_step(const Cursor *cursor, const Access *access, unsigned lane);

#endif
