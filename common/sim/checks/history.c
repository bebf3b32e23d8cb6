#include "checks/history.h"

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

void queue_reads(const Access *access, Past past, Record record) {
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

void enter_queued_reads(const Region *region) {
    if (region->has_queued_reads)
        enter_all();
}

void history_epoch_ended(const Block *block) {
    if (queue.past.barrier == block->order->barrier)
        empty_queue();
}

int sim_last_writer(const void *address) {
    Region *region = region_near((uintptr_t)address);
    if (!region || !region->history || !region_holds(region, (uintptr_t)address, 1))
        return -1;
    Record write = history_of(region).writes[((uintptr_t)address - region->base) / 4];
    return write.tick ? (int)(write.who & THREAD_MASK) : -1;
}
