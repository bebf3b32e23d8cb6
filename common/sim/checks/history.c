#include "checks/history.h"

#include "base/alloc.h"

enum { QUEUE_LENGTH = 2048, LOG_LENGTH = 1 << 16 };

static struct {
    LoggedRead entries[LOG_LENGTH];
    uint32_t last; /* entries are numbered from 1 */
} read_log;

void log_read(uint32_t *last, Record record) {
    if (read_log.last == UINT32_MAX) /* a number used twice would lead to another word's reader */
        return;
    read_log.entries[++read_log.last % LOG_LENGTH] = (LoggedRead){record, *last};
    *last = read_log.last;
}

const LoggedRead *logged_read(uint32_t number) {
    bool is_kept = number && read_log.last - number < LOG_LENGTH;
    return is_kept ? &read_log.entries[number % LOG_LENGTH] : NULL;
}

/* No shared object has 2^16 words, so four lanes' go into one number. */
enum { PACKED = WARP_SIZE / 4, WORD_MASK = 0xFFFF << 2 };

typedef struct {
    uint64_t words[PACKED];
    Region *region;
    Record record;
    LaneMask lanes;
    unsigned word_count; /* for each lane */
} QueuedRead;

/* All of one block and one epoch. */
static struct {
    QueuedRead reads[QUEUE_LENGTH];
    size_t count;
    Past past;
} queue;

static void empty_queue(void) {
    for (size_t i = 0; i < queue.count; i++)
        queue.reads[i].region->has_queued_reads = false;
    queue.count = 0;
}

static void enter_all(void) {
    Past past = queue.past;
    for (const QueuedRead *read = queue.reads; read < queue.reads + queue.count; read++) {
        History history = history_of(read->region);
        FOR_EACH_LANE (lane, read->lanes)
            for (size_t part = 0; part < read->word_count; part++)
                remember(history,
                         (read->words[lane % PACKED] >> (lane / PACKED * 16) & 0xFFFF) + part, past,
                         (Record){read->record.tick, read->record.who + lane});
    }
    empty_queue();
}

VECTORISED void queue_reads(const Cursor *cursor, const Access *access, Record record) {
    Tick barrier = cursor->warp->block->order->barrier;
    if (queue.count == QUEUE_LENGTH || barrier != queue.past.barrier) {
        enter_all();
        queue.past = (Past){barrier, 0, barrier, cursor->launch->habits & HABIT_ORDERS_SOME};
    }
    QueuedRead *read = &queue.reads[queue.count++];
    const uint64_t *offsets = access->offsets.at;
#pragma GCC ivdep
    for (unsigned i = 0; i < PACKED; i++)
        read->words[i] = (offsets[i] & WORD_MASK) >> 2 | (offsets[i + PACKED] & WORD_MASK) << 14 |
                         (offsets[i + 2 * PACKED] & WORD_MASK) << 30 |
                         (offsets[i + 3 * PACKED] & WORD_MASK) << 46;
    read->region = access->region;
    read->record = record;
    read->lanes = access->lanes;
    read->word_count = access->size / 4;
    access->region->has_queued_reads = true;
}

VECTORISED bool claim_row(Record *row, Tick floor, Record first) {
    Tick latest = 0;
    FOR_ALL_LANES (lane)
        latest = row[lane].tick > latest ? row[lane].tick : latest;
    if (latest >= floor)
        return false;
    FOR_ALL_LANES (lane)
        row[lane] = (Record){first.tick, first.who + (uint32_t)lane};
    return true;
}

/* The rows of successive warps, end to end. */
typedef struct QueuedRow {
    uint64_t word;
    Past past;
    Record record;
    unsigned threads, word_count; /* for each thread */
} QueuedRow;

static void enter_row(History history, const QueuedRow *row, unsigned first_thread) {
    Record record = {row->record.tick, row->record.who + first_thread};
    size_t word = row->word + (size_t)first_thread * row->word_count;
    bool writes = record.who & WRITES;
    if (row->word_count == 1 &&
        claim_row((writes ? history.writes : history.firsts) + word, row->past.floor, record))
        return;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++, record.who++) {
        for (unsigned part = 0; part < row->word_count; part++, word++) {
            if (writes)
                history.writes[word] = record;
            else
                remember(history, word, row->past, record);
        }
    }
}

void enter_queued(Region *region) {
    if (region->has_queued_reads)
        enter_all();
    for (size_t i = 0; i < region->queued_row_count; i++) {
        const QueuedRow *row = &region->queued_rows[i];
        bool matters = row->record.who & WRITES || row->record.tick >= timeline.launch_began;
        for (unsigned thread = 0; matters && thread < row->threads; thread += WARP_SIZE)
            enter_row(history_of(region), row, thread);
    }
    region->queued_row_count = 0;
}

static inline bool is_continued(const QueuedRow *row, const Access *access, Record record) {
    return row->record.tick == record.tick && row->record.who + row->threads == record.who &&
           (record.who & THREAD_MASK) != 0 && row->word_count == access->size / 4 &&
           row->word + (uint64_t)row->threads * row->word_count == access->offsets.at[0] / 4;
}

void queue_row(const Cursor *cursor, const Access *access, Record record) {
    Region *region = access->region;
    size_t count = region->queued_row_count;
    if (count > 0 && is_continued(&region->queued_rows[count - 1], access, record)) {
        region->queued_rows[count - 1].threads += WARP_SIZE;
        return;
    }
    const BlockOrder *order = cursor->warp->block->order;
    Past past = {timeline.launch_began, order->resumed, order->barrier,
                 cursor->launch->habits & HABIT_ORDERS_SOME};
    QueuedRow row = {access->offsets.at[0] / 4, past, record, WARP_SIZE, access->size / 4};
    if (count * sizeof row > region->size)
        enter_queued(region);
    *APPEND(region->queued_rows, region->queued_row_count) = row;
}

void history_epoch_ended(const Block *block) {
    if (queue.past.barrier == block->order->barrier)
        empty_queue();
}

int sim_last_writer(const void *address) {
    Region *region = region_near((uintptr_t)address);
    if (!region || region->is_freed || !region->last_write ||
        !region_holds(region, (uintptr_t)address, 1))
        return -1;
    enter_queued(region);
    Record write = history_of(region).writes[((uintptr_t)address - region->base) / 4];
    return write.tick ? (int)(write.who & THREAD_MASK) : -1;
}
