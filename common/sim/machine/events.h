/* What the machine tells the checks, a warp at a time. checks/ and timing/ define these. */
#ifndef SIM_EVENTS_H
#define SIM_EVENTS_H

#include "machine/machine.h"

typedef enum { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC } AccessKind;

/* The two commonest ways in which a whole warp accesses memory have shorter code of their own. */
typedef enum {
    PATTERN_BROADCAST, /* all lanes at one address; 0, as a new KeptShape needs */
    PATTERN_ROW,       /* each lane just after the one before */
    PATTERN_OTHER,
} Pattern;

/* One memory instruction, for lanes that all lie within one region. */
typedef struct {
    Lanes offsets;
    Region *region;
    const Lanes *found; /* what an atomic returns */
    LaneMask lanes;
    LaneMask unchanged; /* the lanes that stored what was already there */
    AccessKind kind;
    Pattern pattern;
    Pattern in_fours; /* of each four lanes by themselves, as far as is known */
    unsigned size;
    uint64_t spread; /* no lane lies before lane 0, or farther after it; else UNKNOWN_SPREAD */
} Access;

#define UNKNOWN_SPREAD ((uint64_t)1 << 62)

/* Whether the whole warp stays within so many bytes from lane 0's address. */
static inline bool spans_at_most(const Access *access, uint64_t bytes) {
    return access->spread + access->size <= bytes;
}

/* What becomes of a value, for reporting one that nobody wrote. */
typedef enum { USE_BRANCH, USE_ADDRESS, USE_ATOMIC, USE_STORE } Use;

/* counters.c */
void counters_launch_began(Launch *launch);
void counters_launch_ended(Launch *launch);
void count_request(const Cursor *cursor, AccessKind kind, const Lanes *addresses, LaneMask global,
                   LaneMask shared, unsigned size);
void count_constant_or_local(const Cursor *cursor, const Access *access);

static inline SimCounts *counts_here(const Cursor *cursor) {
    return &cursor->launch->counts[cursor_place(cursor)];
}

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4 };

/* The sectors of an access to global memory, or the bank conflicts of one to shared memory. */
unsigned cost_of_access(const Access *access);
unsigned count_conflicts(const Lanes *addresses, LaneMask lanes, unsigned size, AccessKind kind);

/* How many lanes the banks serve at a time. Only loads from shared memory `may_pair`. */
unsigned access_group(const Lanes *addresses, LaneMask lanes, unsigned size, bool may_pair);

/* A load or a store by so many lanes, at that cost. */
ALWAYS_INLINE void count_transfer(const Cursor *cursor, AccessKind kind, bool is_shared,
                                  uint64_t lanes, unsigned size, unsigned cost) {
    SimCounts *counts = counts_here(cursor);
    bool loads = kind == ACCESS_LOAD;
    cursor->warp->walk += loads ? size : 0;
    if (is_shared) {
        *(loads ? &counts->shared_load_requests : &counts->shared_store_requests) += 1;
        *(loads ? &counts->shared_load_conflicts : &counts->shared_store_conflicts) += cost;
        counts->shared_load_bytes += loads ? size * lanes : 0;
        return;
    }
    *(loads ? &counts->global_load_requests : &counts->global_store_requests) += 1;
    *(loads ? &counts->global_load_sectors : &counts->global_store_sectors) += cost;
    *(loads ? &counts->global_load_bytes : &counts->global_store_bytes) += size * lanes;
    cursor->launch->accesses += lanes;
    cursor->warp->block->accesses += lanes;
}

/* timing/timing.c: for a launch with an estimate to fill in. */
void timing_launch_began(Launch *launch);
void timing_launch_ended(Launch *launch);
void timing_block_began(Launch *launch, Block *block);
void timing_turn_began(Launch *launch, const Block *block);

/* The block has run `steps` more. Returns whether it is to end: a sample stops a very long one. */
bool timing_turn_ended(Launch *launch, Block *block, uint64_t steps, bool has_finished);

/* If the launch only estimates: the block to run after `started` others. False if there is none. */
bool timing_next_block(Launch *launch, uint64_t started, uint64_t *number);

/* For a block that is timed. From a jump on, each of Launch.steps is the warp's next instruction
 * in the order of the text. An access comes while its instruction is the last that was counted. */
void timing_jump(const Cursor *cursor, const Instruction *to);
void timing_access(const Cursor *cursor, const Access *access);

/* A module or the card is about to go, and with it what was worked out about the code. */
void timing_forget(void);

/* order.c */
void order_launch_began(void);
void order_launch_ended(void);
void order_block_began(Block *block);
void order_block_resumed(Block *block);
void order_block_ended(Block *block);
void order_barrier(Block *block);
void order_warp_sync(const Warp *warp, LaneMask lanes);
void order_fence(const Cursor *cursor);

/* A warp comes to a barrier with a thread count, and `warps`, a bit each, leave it. */
void order_arrive(const Cursor *cursor, unsigned barrier);
void order_depart(const Block *block, unsigned barrier, uint32_t warps);

/* history.c: the block has come to a barrier, or to its end. */
void history_epoch_ended(const Block *block);

/* races.c: after the bytes have moved. */
void check_races(const Cursor *cursor, const Access *access);

/* work.c: likewise, for global and constant memory. */
void claim_access(const Cursor *cursor, const Access *access);

/* recorder/, for `make trace`. The first says whether the launch `is_recorded`; if not, only the
 * last two may be called. record_access() comes after the bytes have moved, and before any race. */
typedef struct {
    uint64_t block;
    unsigned thread;
    PlaceId place;
    AccessKind kind;
} Rival;

bool record_launch_began(const Launch *launch);
void record_launch_ended(void);
void record_block(const Block *block);
void record_barrier(const Cursor *cursor);
void record_access(const Cursor *cursor, const Access *access);
void record_stray(const Cursor *cursor, const Access *access, unsigned lane, uint64_t address);
void record_race(const Cursor *cursor, const Access *access, unsigned lane, Rival rival);
void record_culprit(uint64_t block, unsigned thread);
void record_finding(const char *kind, PlaceId place, const char *summary, const char *report);

/* bounds.c: one lane's access went outside `region`, or there is none. */
void report_bad_address(const Cursor *cursor, unsigned lane, uint64_t address, unsigned size,
                        AccessKind kind, const Region *region);
void report_misaligned(const Cursor *cursor, unsigned lane, uint64_t address, unsigned size,
                       AccessKind kind, const Region *region);
void report_stack_overflow(const Cursor *cursor);
void report_bad_call(const Cursor *cursor, uint64_t address);
void report_bad_heap_free(const Cursor *cursor, unsigned lane, const Region *region);

/* misuse.c */
void report_partial_warp(const Cursor *cursor);
void report_bad_texture(const Cursor *cursor, unsigned lane, bool was_destroyed);

/* undefined.c */
Tag origin_of_load(const Cursor *cursor, unsigned lane, const Region *region, uint64_t offset);
Tag origin_of_variable(const Cursor *cursor);
Tag origin_of_shuffle(const Cursor *cursor, unsigned lane, unsigned source_lane);
void report_undefined(const Cursor *cursor, unsigned lane, Tag origin, Use use);

/* progress.c */
void report_divergent_barrier(const Cursor *one, const Cursor *other);
void report_skipped_barrier(const Cursor *waiting, unsigned absent_thread);
void report_long_launch(const Launch *launch);
void report_outside_mask(const Cursor *cursor, unsigned lane, LaneMask mask);
void report_different_masks(const Cursor *cursor, unsigned lane, unsigned other,
                            const LaneMask masks[WARP_SIZE]);
void report_stuck_barrier(const Cursor *cursor);
void report_absent_lanes(const Cursor *cursor, LaneMask absent);
void report_endless_wait(const Cursor *cursor);
void report_endless_loop(const Launch *launch);
void report_trap(const Cursor *cursor);
_Noreturn void report_unsupported_in_kernel(const Cursor *cursor, const char *what,
                                            const char *name);

/* debug/: the first sets `is_debugged`, and the others are called only while that holds. A debugger
 * reads any thread's path, frames and registers, before each instruction and during a finding. */
void debugger_launch_began(Launch *launch);
void debugger_launch_ended(void);
uint64_t debugger_admits(Block *block); /* returns the number that it is to have */
void debugger_block_ended(Block *block);
bool debugger_holds(Warp *warp, const Path *path); /* true if the instruction must wait */
void debugger_thread_failed(const Cursor *cursor, unsigned lane); /* by an assertion or a trap */

#endif
