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

typedef struct {
    uint16_t words[WARP_SIZE]; /* no shared object has more */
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
                remember(history, read->words[lane] + part, past,
                         (Record){read->record.tick, read->record.who + lane});
    }
    empty_queue();
}

VECTORISED void queue_reads(const Access *access, Past past, Record record) {
    if (queue.count == QUEUE_LENGTH || past.barrier != queue.past.barrier)
        enter_all();
    queue.past = past;
    QueuedRead *read = &queue.reads[queue.count++];
    FOR_ALL_LANES (lane)
        read->words[lane] = (uint16_t)(access->offsets.at[lane] / 4);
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
    if (row->word_count == 1 && claim_row((writes ? history.writes : history.firsts) + word, row->past.floor, record))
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

void queue_row(const Access *access, Past past, Record record) {
    Region *region = access->region;
    QueuedRow row = {access->offsets.at[0] / 4, past, record, WARP_SIZE, access->size / 4};
    QueuedRow *last = region->queued_row_count ? &region->queued_rows[region->queued_row_count - 1] : NULL;
    if (last && last->record.tick == record.tick && last->record.who + last->threads == record.who &&
        (record.who & THREAD_MASK) != 0 && last->word_count == row.word_count &&
        last->word + (uint64_t)last->threads * row.word_count == row.word) {
        last->threads += WARP_SIZE;
        return;
    }
    if (region->queued_row_count * sizeof row > region->size)
        enter_queued(region);
    *APPEND(region->queued_rows, region->queued_row_count) = row;
}

void history_epoch_ended(const Block *block) {
    if (queue.past.barrier == block->order->barrier)
        empty_queue();
}

int sim_last_writer(const void *address) {
    Region *region = region_near((uintptr_t)address);
    if (!region || region->is_freed || !region->last_write || !region_holds(region, (uintptr_t)address, 1))
        return -1;
    enter_queued(region);
    Record write = history_of(region).writes[((uintptr_t)address - region->base) / 4];
    return write.tick ? (int)(write.who & THREAD_MASK) : -1;
}
