/* What `make trace` shows: the first blocks of the first launches, the last block, and the faults
 * of all. The limits keep its page under 2 MB. */
#include "recorder/log.h"

#include "base/alloc.h"
#include "checks/counters.h"
#include "machine/settings.h"

#include <stdlib.h>

enum { ALL_BYTES = 1300000, BLOCK_BYTES = 300000 };
enum { MOST_LAUNCHES = 24, MOST_OF_A_KERNEL = 8, MOST_BLOCKS = 256, MOST_FINDINGS = 24 };
enum { MOST_MARKS = 1500, MARKS_OF_A_LAUNCH = 1024, MARKS_OUTSIDE = 32 };
enum { WIDEST_ACCESS = 32, UNWRITTEN = 256 };

typedef struct {
    size_t bytes;
    bool is_cut;
    Table contents; /* the bytes that the log has given, each plus one */
} RecordedBlock;

static uint64_t launch_count;
static unsigned logged_launches, mark_count, finding_count;
static Table launches_of_kernel;

static struct {
    const Launch *launch; /* NULL between launches, and when only an observer listens */
    bool is_logged, shows_blocks, has_more_marks;
    size_t last_byte; /* of the log, for a block to start within */
    RecordedBlock *blocks;
    size_t block_count;
    Table block_indices; /* by number, plus one */
    unsigned marks, marks_outside;
    json_t *culprit; /* of the finding being written */
} now;

/* Whether the variable names one, and if so whether it is this one. */
static bool is_chosen(const char *variable, uint64_t number, bool otherwise) {
    const char *text = getenv(variable);
    return text && text[0] ? strtoull(text, NULL, 10) == number : otherwise;
}

/* False if there is no room for another launch. */
static bool enter_launch(unsigned most) {
    if (!now.is_logged && logged_launches < most) {
        now.is_logged = true;
        logged_launches++;
        log_launch(now.launch, launch_count);
    }
    return now.is_logged;
}

bool record_launch_began(const Launch *launch) {
    if (!log_is_wanted())
        return settings()->observer.accessed != NULL;
    now.launch = launch;
    uint64_t kernel = (uintptr_t)launch->request.kernel;
    uint64_t earlier = table_get(&launches_of_kernel, kernel);
    table_put(&launches_of_kernel, kernel, earlier + 1);
    bool is_due = earlier < MOST_OF_A_KERNEL && !is_library_kernel(launch);
    const char *block = getenv("SIM_TRACE_BLOCK");
    bool has_block = !block || strtoull(block, NULL, 10) < volume(launch->request.grid);
    now.shows_blocks = is_chosen("SIM_TRACE_LAUNCH", ++launch_count, is_due) && has_block &&
                       log_bytes() < ALL_BYTES && enter_launch(MOST_LAUNCHES);
    now.last_byte = (log_bytes() + 2 * (size_t)ALL_BYTES) / 3; /* a third is left for later */
    return true;
}

void record_launch_ended(void) {
    if (!now.launch)
        return;
    log_value(now.is_logged ? json_pack("{s:s, s:b}", "is", "end", "more", now.has_more_marks)
                            : json_pack("{s:s}", "is", "skipped"));
    log_flush();
    for (size_t i = 0; i < now.block_count; i++)
        table_clear(&now.blocks[i].contents);
    table_clear(&now.block_indices);
    free(now.blocks);
    json_decref(now.culprit);
    memset(&now, 0, sizeof now);
}

static json_t *event_in(const Block *block, const char *what) {
    return json_pack("{s:s, s:I}", "is", what, "block", (json_int_t)block->number);
}

void record_block(const Block *block) {
    if (!now.shows_blocks)
        return;
    bool is_due = (log_bytes() < now.last_byte && now.block_count < MOST_BLOCKS) ||
                  block->number + 1 == volume(now.launch->request.grid);
    if (!is_chosen("SIM_TRACE_BLOCK", block->number, is_due))
        return;
    (void)APPEND(now.blocks, now.block_count);
    table_put(&now.block_indices, block->number, now.block_count);
    log_value(event_in(block, "block"));
}

/* NULL unless the block is being recorded, and has room for more. */
static RecordedBlock *record_of(const Block *block) {
    uint64_t index = table_get(&now.block_indices, block->number);
    RecordedBlock *record = index ? &now.blocks[index - 1] : NULL;
    if (!record || record->is_cut)
        return NULL;
    record->is_cut = record->bytes > BLOCK_BYTES || log_bytes() > ALL_BYTES;
    if (record->is_cut)
        log_value(event_in(block, "cut"));
    return record->is_cut ? NULL : record;
}

void record_barrier(const Cursor *cursor) {
    RecordedBlock *record = record_of(cursor->warp->block);
    if (!record)
        return;
    size_t before = log_bytes();
    json_t *barrier = event_in(cursor->warp->block, "barrier");
    json_object_set_new(barrier, "place", json_integer(log_place(cursor_place(cursor))));
    log_value(barrier);
    record->bytes += log_bytes() - before;
}

static bool repeats_earlier_lane(const Access *access, unsigned lane) {
    FOR_EACH_LANE (earlier, access->lanes & (lane_bit(lane) - 1))
        if (access->offsets.at[earlier] == access->offsets.at[lane])
            return true;
    return false;
}

/* NULL if the log has it all. */
static json_t *news_in(const Access *access, int array, Table *contents) {
    static const char DIGITS[] = "0123456789abcdef";
    const Region *region = access->region;
    if (region->is_vast || access->size > WIDEST_ACCESS)
        return NULL;
    char text[2 * WIDEST_ACCESS * WARP_SIZE];
    size_t length = 0;
    bool has_news = false;
    FOR_EACH_LANE (lane, access->lanes) {
        if (repeats_earlier_lane(access, lane))
            continue;
        for (unsigned i = 0; i < access->size; i++) {
            uint64_t at = access->offsets.at[lane] + i, key = hash_mix(at, (uint64_t)array << 48);
            unsigned byte = region->tags[at] == TAG_DEFINED ? region->bytes[at] : UNWRITTEN;
            has_news |= table_get(contents, key) != byte + 1;
            table_put(contents, key, byte + 1);
            text[length++] = (char)(byte == UNWRITTEN ? '?' : DIGITS[byte / 16]);
            text[length++] = (char)(byte == UNWRITTEN ? '?' : DIGITS[byte % 16]);
        }
    }
    return has_news ? json_stringn(text, length) : NULL;
}

/* A thread's own memory is not, nor is the scratch space of cooperative groups. */
static bool is_drawn(const Region *region) {
    return region && region->kind <= REGION_SHARED &&
           region->base != SHARED_BASE + window_address(RESERVED_WINDOW);
}

static void tell_observer(const Cursor *cursor, const Access *access, unsigned lane,
                          uint64_t offset) {
    const Region *region = access->region;
    if (settings()->observer.accessed && is_drawn(region))
        settings()->observer.accessed(
            &(SimAccess){region->base, region->size, (int64_t)offset, access->size,
                         cursor->warp->block->number, thread_of(cursor->warp, lane),
                         access->kind != ACCESS_LOAD, region->kind == REGION_SHARED});
}

void record_access(const Cursor *cursor, const Access *access) {
    FOR_EACH_LANE (lane, access->lanes)
        tell_observer(cursor, access, lane, access->offsets.at[lane]);
    RecordedBlock *record = is_drawn(access->region) ? record_of(cursor->warp->block) : NULL;
    if (!record)
        return;
    int array = log_array(cursor, access->region);
    size_t before = log_bytes();
    log_value(json_pack(
        "[IiiiiiIiio*]", (json_int_t)cursor->warp->block->number, (int)cursor->warp->index,
        log_place(cursor_place(cursor)), array, (int)access->kind, (int)access->size,
        (json_int_t)access->offsets.at[first_lane(access->lanes)], log_pattern(access),
        (int)cost_of_access(access), news_in(access, array, &record->contents)));
    record->bytes += log_bytes() - before;
}

/* NULL past the limits, which leave most room to the blocks that are shown. */
static json_t *new_mark(const Cursor *cursor, const Access *access, unsigned lane, uint64_t offset,
                        const char *fault) {
    bool is_outside = !record_of(cursor->warp->block);
    if (!now.launch || mark_count == MOST_MARKS || now.marks == MARKS_OF_A_LAUNCH ||
        (is_outside && now.marks_outside == MARKS_OUTSIDE) || !enter_launch(2 * MOST_LAUNCHES)) {
        now.has_more_marks = true;
        return NULL;
    }
    mark_count++;
    now.marks++;
    now.marks_outside += is_outside;
    json_t *mark = event_in(cursor->warp->block, "mark");
    json_object_update_new(
        mark,
        json_pack("{s:i, s:i, s:s, s:i, s:i, s:I, s:i}", "thread",
                  (int)thread_of(cursor->warp, lane), "place", log_place(cursor_place(cursor)),
                  "fault", fault, "access", (int)access->kind, "array",
                  is_drawn(access->region) ? log_array(cursor, access->region) : -1, "offset",
                  (json_int_t)offset, "size", (int)access->size));
    return mark;
}

void record_stray(const Cursor *cursor, const Access *access, unsigned lane, uint64_t address) {
    uint64_t offset = is_drawn(access->region) ? address - access->region->base : 0;
    tell_observer(cursor, access, lane, offset);
    json_t *mark = new_mark(cursor, access, lane, offset, "stray");
    if (mark)
        log_value(mark);
}

void record_race(const Cursor *cursor, const Access *access, unsigned lane, Rival rival) {
    json_t *mark = new_mark(cursor, access, lane, access->offsets.at[lane], "race");
    if (!mark)
        return;
    json_object_set_new(mark, "other",
                        json_pack("[Iiii]", (json_int_t)rival.block, (int)rival.thread,
                                  log_place(rival.place), (int)rival.kind));
    log_value(mark);
}

void record_culprit(uint64_t block, unsigned thread) {
    if (now.launch && !now.culprit)
        now.culprit = json_pack("{s:I, s:i}", "block", (json_int_t)block, "thread", (int)thread);
}

void record_finding(const char *kind, PlaceId place, const char *summary, const char *report) {
    if (!log_is_wanted() || finding_count++ >= MOST_FINDINGS)
        return;
    json_t *finding =
        json_pack("{s:s, s:s, s:i, s:o, s:o}", "is", "finding", "kind", kind, "place",
                  log_place(place), "summary", log_text(summary), "report", log_text(report));
    if (now.culprit && enter_launch(2 * MOST_LAUNCHES))
        json_object_update(finding, now.culprit);
    json_decref(now.culprit);
    now.culprit = NULL;
    log_value(finding);
    log_flush();
}
