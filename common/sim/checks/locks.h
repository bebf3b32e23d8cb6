/* A lock's holders come in any order. So what one does between taking the lock and fencing races
 * with the next holder too, although in this run it was published before that one came.
 *
 * A lock is a word that a thread changes by an exchange or a compare-and-swap whose result it
 * tests, and later sets back to what it found. */
#ifndef SIM_LOCKS_H
#define SIM_LOCKS_H

#include "checks/order.h"

typedef struct {
    uint64_t block;
    unsigned thread;
    PlaceId place;
    Tick taken, fenced[SCOPE_COUNT]; /* 0 while it has not fenced */
} Taking;

/* For each lane of an atomic or volatile access that changes memory, before that orders anything.
 */
void note_lock_step(const Cursor *cursor, const Access *access, unsigned lane);

/* The thread acquires, at this scope and those within it. */
void lock_fenced(const BlockOrder *order, unsigned thread, Scope widest);

/* If the lane holds a lock, and nothing else orders it after the access by `thread` at `tick`:
 * the taking of that lock by either of them after which a fence is missing. Otherwise NULL. */
const Taking *unfenced_taking(const Warp *warp, unsigned lane, unsigned thread, Tick tick);

void locks_block_ended(BlockOrder *order);
void locks_launch_ended(void);

#endif
