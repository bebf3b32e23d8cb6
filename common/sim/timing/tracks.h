/* What the followed blocks did, kept for a replay: each warp's phases, and the lines of memory that
 * each phase asked for. */
#ifndef SIM_TRACKS_H
#define SIM_TRACKS_H

#include "machine/events.h"
#include "timing/stretches.h"

/* DRAM is read and written by half lines. */
enum { LINE_BYTES = 128, LINE_SECTORS = LINE_BYTES / SECTOR_BYTES, BURST_BYTES = 64 };

typedef struct {
    uint64_t line;
    uint32_t number; /* of the line among the block's; traffic.c sets this and `is_common` */
    uint8_t sectors; /* a bit for each */
    uint8_t passes;  /* of an atomic: the turns that its sectors need in all */
    bool is_common;  /* other followed blocks touch it too */
} Touch;

static inline unsigned bursts_of(unsigned sectors) {
    return (sectors & 3 ? 1U : 0) | (sectors & 12 ? 2U : 0);
}

enum { MAX_ARRAYS = 32, LOCAL_ARRAY = MAX_ARRAYS };

/* One access of a warp to global or local memory. */
typedef struct {
    uint32_t first_touch;
    PlaceId place;
    float scatter; /* the bytes over which its lanes lie, if they follow no pattern; else 0 */
    uint8_t touch_count, kind, array, scoreboard;
    bool bypasses_l1;
    bool draws; /* see draws_from_counter() */
} Request;

typedef struct {
    const Phase *phase;
    float wavefronts;
    float replays; /* the wavefronts beyond the first of each access */
    float retries; /* of atomics in shared memory that are loops */
    uint32_t request_count;
} Event;

/* An access that waits for its stretch to end. */
typedef struct {
    uint64_t step;
    float wavefronts, replays, retries;
    Request request; /* unless it has no touches */
} Pending;

typedef struct {
    Event *events;
    Request *requests; /* in the order of their events */
    Pending *pending;
    size_t event_count, request_count, pending_count, pending_room;
    uint64_t steps, kept_steps; /* of a very long track, only the start is kept */
    uint64_t touch_count;
    bool is_full;
    unsigned copies; /* of an unrolled loop's body, in the route */
    Route route;
} Track;

typedef struct TimedBlock {
    Track *tracks; /* by warp */
    Touch *touches;
    size_t touch_count;
    uint32_t line_count; /* the different ones */
    uint64_t number, steps, kept_steps;
    uint64_t missed_steps; /* before it was followed */
} TimedBlock;

/* An allocation, and what the followed blocks do with it. Index 0 is for loads, 1 for stores. */
typedef struct {
    const Region *region;
    uint64_t lowest, highest;
    double stored_bytes;
    double own_bursts[2];                    /* each block's different ones, added up */
    double lone_bursts[2], common_bursts[2]; /* that one block touched, and that several did */
    double dram_share[2]; /* of a block's bursts, those that it is the first to touch */
    bool has_gaps;        /* sectors are written in part, so the rest must be read */
} Array;

/* How long atomics keep one place in L2 busy. */
typedef struct {
    double ns;
    uint32_t blocks, last_block;
    PlaceId place;
} Hotspot;

typedef struct {
    const Stretch *stretch;
    uint64_t count;
} Runs;

typedef double Usage[SIM_RESOURCE_COUNT];

/* All that is known of a launch's followed blocks. */
typedef struct {
    const Launch *launch;
    TimedBlock **blocks;
    size_t block_count;
    uint64_t track_limit; /* in steps, where a line of memory counts as two */
    Array arrays[MAX_ARRAYS + 1];
    unsigned array_count;
    Hotspot *hotspots;
    size_t hotspot_count;
    Table hotspot_numbers;
    Runs *runs;
    size_t run_count;
    Table run_numbers;
    Usage *usage; /* by place; each resource has a unit of its own */
    double wavefronts, conflicts, local_wavefronts;
    unsigned spilled_words;
    bool has_draws;

    /* The instructions that are running: from `first` on, since the launch's step `since`. */
    Track *track;
    TimedBlock *block;
    const Instruction *first;
    const Function *function;
    PlaceId caller;
    uint64_t since;
} Sample;

TimedBlock *track_block(Sample *sample, uint64_t number);
void track_jump(Sample *sample, const Cursor *cursor, const Instruction *to);
void track_pause(Sample *sample);
void sample_free(Sample *sample);

/* requests.c */
void track_access(Sample *sample, const Cursor *cursor, const Access *access);
Pending spill_access(Sample *sample, AccessKind kind, unsigned word, PlaceId place);

#endif
