/* Recent atomic writes, and what each warp last waited for. They order nothing: they tell what the
 * program's author meant to order. */
#ifndef SIM_SIGNALS_H
#define SIM_SIGNALS_H

#include "checks/order.h"

void note_signal(const Cursor *cursor, unsigned lane, uint64_t address);
void note_wait(const Cursor *cursor, unsigned lane, uint64_t address);

/* Whether the lane has just waited in a loop for a flag that `thread` set after its access. */
bool has_awaited(const Warp *warp, unsigned lane, unsigned thread, Tick tick);

/* What an unordered pair of accesses lacks, when atomics were meant to order them. */
typedef struct {
    bool acquire; /* a thread saw the other's signal or took a lock, and did not fence after it */
    bool release; /* the earlier thread signalled with no wide enough fence before it */
    bool overlap; /* the later thread passed an atomic before the other had signalled */
    bool is_in_shared; /* that atomic */
    PlaceId waited_at, signalled_at, narrow_fence;
} MissingOrder;

MissingOrder missing_order(const Warp *warp, unsigned lane, unsigned thread, Tick tick);

#endif
