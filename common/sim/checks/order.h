/* Happens-before, as the PTX memory model has it.
 *
 * One counter ticks at every synchronising event of any block, and an access bears the tick at
 * which it was made. An event at tick t orders the accesses it covers that bear a smaller tick.
 * Barriers and __syncwarp need only their latest tick. Clocks are kept just for threads that fence
 * or use atomics: a fence takes in what the thread's earlier atomic reads saw, and marks what its
 * later atomic writes will publish. */
#ifndef SIM_ORDER_H
#define SIM_ORDER_H

#include "checks/clock.h"
#include "machine/events.h"

typedef struct ThreadOrder ThreadOrder;

typedef struct {
    Tick synced;              /* the last __syncwarp of all its lanes */
    Tick (*pairs)[WARP_SIZE]; /* [lane][other], once only some lanes have synced */
    Tick waited;              /* the last atomic whose result it looked at, for explaining a race */
    PlaceId waited_at;
    uint64_t waited_on;
} WarpOrder;

typedef struct BlockOrder {
    Tick began, resumed, barrier;
    WarpOrder warps[WARP_SIZE];
    ThreadOrder *threads; /* NULL until one of them needs a clock */
    unsigned thread_count;
    Table published; /* as the launch's table, for readers in this block */
} BlockOrder;

typedef struct {
    Tick now, launch_began;
} Timeline;

extern Timeline timeline;

/* The block that was running at a tick of this launch. */
uint64_t block_at(Tick tick);

/* Whether an access by `thread` at `tick` happens before what `lane` does now. */
bool is_ordered(const Warp *warp, unsigned lane, unsigned thread, Tick tick);

/* Lets time pass, so that what follows can be told from what came before. */
Tick order_tick(void);

/* An atomic or volatile access. `flags` are the instruction's. */
void order_atomic_read(const Cursor *cursor, unsigned lane, uint64_t address, uint32_t flags);
void order_atomic_write(const Cursor *cursor, unsigned lane, uint64_t address, uint32_t flags,
                        AccessKind kind);

/* What an unordered pair of accesses lacks, when atomics were meant to order them. */
typedef struct {
    bool acquire; /* the later thread saw the other's signal, and did not fence after it */
    bool release; /* the earlier thread signalled with no wide enough fence before it */
    bool overlap; /* the later thread passed an atomic before the other had signalled */
    PlaceId waited_at, signalled_at, narrow_fence;
} MissingOrder;

MissingOrder missing_order(const Warp *warp, unsigned lane, unsigned thread, Tick tick);

#endif
