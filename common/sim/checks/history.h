/* What the race check remembers of each 4-byte word: its last write, and two of the accesses since
 * that may overlap each other in time, which are reads and atomics. Those two are the first, and
 * the latest by another thread, so whoever writes next differs from one of them. Where a writer
 * might be ordered after both and not after a reader between them, that one goes to a log of recent
 * readers. Forgetting the rest can miss a race and can never invent one. */
#ifndef SIM_HISTORY_H
#define SIM_HISTORY_H

#include "checks/order.h"

typedef struct Record {
    Tick tick;
    uint32_t who; /* the fields below */
} Record;

_Static_assert(3 * sizeof(Record) + sizeof(uint32_t) == HISTORY_BYTES_PER_WORD,
               "memory.c sizes the history");

enum {
    THREAD_MASK = 0x3FF,
    WRITES = 1 << 10,
    ATOMIC = 1 << 11,
    /* Atomic only in part: in global memory within a block, and in shared memory, where it marks a
     * volatile flag, only between warps. */
    NARROW = 1 << 12,
    VOLATILE = 1 << 13, /* with ATOMIC a flag, and without it data */
    BYTES_SHIFT = 14,
    ALL_BYTES = 0xF << BYTES_SHIFT,
    PLACE_SHIFT = 18,
    PLACE_LIMIT = 1 << 14,
};

/* An array for each, so that a region which is only read, or only written, touches the pages of
 * just one. */
typedef struct {
    Record *writes, *firsts, *latests;
    uint32_t *logged; /* the number of the word's last entry in the log, or 0 */
} History;

static inline History history_of(Region *region) {
    size_t bytes = region_history_bytes(region);
    size_t words = bytes / HISTORY_BYTES_PER_WORD;
    if (!region->history)
        region->history = shadow_alloc(bytes);
    Record *records = region->history;
    return (History){records, records + words, records + 2 * words,
                     (uint32_t *)(records + 3 * words)};
}

typedef struct {
    Record record;
    uint32_t previous; /* of the same word */
} LoggedRead;

void log_read(uint32_t *last, Record record);

/* NULL if there is none, or the log has since been written over. */
const LoggedRead *logged_read(uint32_t number);

/* The ticks that are ordered before everything a block does now: those below `floor`, and its own
 * from `resumed` up to `barrier`. */
typedef struct {
    Tick floor, resumed, barrier;
    bool needs_log; /* the first and the latest reader cannot stand for those between */
} Past;

/* Notes a read or an atomic. */
static inline void remember(History history, size_t word, Past past, Record record) {
    Record first = history.firsts[word];
    bool is_settled =
        first.tick < past.floor || (first.tick >= past.resumed && first.tick < past.barrier);
    bool is_mine = ((first.who ^ record.who) & (THREAD_MASK | WRITES | ALL_BYTES)) == 0 &&
                   first.tick >= past.resumed;
    if (is_settled || is_mine) {
        history.firsts[word] = record;
        return;
    }
    Record *latest = &history.latests[word];
    if (past.needs_log && latest->tick >= past.floor && !(latest->who & ATOMIC))
        log_read(&history.logged[word], *latest);
    *latest = record;
}

/* Most reads of shared memory meet a barrier before any write, and then need no record at all. So
 * reads of whole words that nothing has written since the barrier only wait in a queue. `record` is
 * lane 0's. */
void queue_reads(const Cursor *cursor, const Access *access, Record record);

/* Likewise in global memory, for a row of whole words that can race with nothing before it. Most
 * arrays are only read or only written in a launch, and then never need their history. */
void queue_row(const Cursor *cursor, const Access *access, Record record);

/* Before a region's history is looked at: enters the accesses that are waiting for it. */
void enter_queued(Region *region);

/* Enters a row of single words at once, if all of their records are older than `floor`. */
bool claim_row(Record *row, Tick floor, Record first);

#endif
