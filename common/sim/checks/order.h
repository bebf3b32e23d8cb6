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

typedef enum { BLOCK_WIDE, DEVICE_WIDE, SCOPE_COUNT } Scope;

/* What a thread's next atomic write will publish. Its own entry is added only then, since most
 * threads that fence never write an atomic. */
typedef struct {
    Clock *clock;
    Tick own;
} Release;

typedef struct {
    Clock *known;
    Clock *seen[SCOPE_COUNT];
    Release release[SCOPE_COUNT];
} ThreadOrder;

typedef struct {
    Tick synced;              /* the last __syncwarp of all its lanes */
    Tick (*pairs)[WARP_SIZE]; /* [lane][other], once only some lanes have synced */
} WarpOrder;

/* The last atomic or flag whose value a warp looked at. */
typedef struct {
    Tick tick;
    PlaceId place;
    uint64_t address;
    LaneMask looping; /* the lanes that waited for it in a loop */
} Wait;

typedef struct BlockOrder {
    Tick began, resumed, barrier;
    WarpOrder warps[WARP_SIZE];
    ThreadOrder *threads; /* NULL until one of them needs a clock */
    unsigned thread_count;
    ThreadOrder *arrived;  /* for each barrier with a thread count, once one is used */
    Table published;       /* as the launch's table, for readers in this block */
    Table releasers;       /* the pairs of a thread and an address that it has released */
    Table flags;           /* the addresses that it has polled; kept by races.c */
    Wait waits[WARP_SIZE]; /* kept by signals.c */
    struct Hold *holds;    /* by thread, or NULL; kept by locks.c */
    unsigned hold_count;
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

/* Whether the lane's atomic reads have seen that access published, though it may not have fenced.
 */
bool has_seen(const Warp *warp, unsigned lane, unsigned thread, Tick tick);

/* Whether the clock is past an access. */
bool is_covered(const Clock *clock, uint64_t block, unsigned thread, Tick tick);

static inline Scope widest_scope(uint32_t flags) {
    return flags & FLAG_BLOCK_SCOPE ? BLOCK_WIDE : DEVICE_WIDE;
}

/* An atomic or volatile access. `flags` are the instruction's. */
void order_atomic_read(const Cursor *cursor, unsigned lane, uint64_t address, uint32_t flags);
void order_atomic_write(const Cursor *cursor, unsigned lane, uint64_t address, uint32_t flags,
                        AccessKind kind);

/* What order.c announces or asks, as the machine does in events.h. locks.c and signals.c define
 * these. */
void locks_block_ended(BlockOrder *order);
void locks_launch_ended(void);
void note_narrow_fence(const Cursor *cursor);
void signals_launch_ended(void);

/* The thread acquires, at this scope and those within it. */
void lock_fenced(const BlockOrder *order, unsigned thread, Scope widest);

typedef struct {
    uint64_t block;
    unsigned thread;
    PlaceId place;
    Tick taken, fenced[SCOPE_COUNT]; /* 0 while it has not fenced */
} Taking;

/* If the lane holds a lock, and nothing else orders it after the access by `thread` at `tick`:
 * the taking of that lock by either of them after which a fence is missing. Otherwise NULL. */
const Taking *unfenced_taking(const Warp *warp, unsigned lane, unsigned thread, Tick tick);

#endif
