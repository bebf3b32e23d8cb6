/* Two accesses to the same bytes, one of them a write, that nothing orders. */
#include "checks/race_report.h"

/* The access being checked. */
typedef struct {
    const Cursor *cursor;
    const Access *access;
    uint32_t who; /* lane 0's, without its bytes */
    Past past;
    History history;
} Check;

/* The lines that have run a compare-and-swap. A loop around one starts from a plain read, as in
 * NVIDIA's own guide; that is safe, since the swap fails if the value was stale. */
static bool swaps_at[PLACE_LIMIT];

static bool is_guess_for_swap(uint32_t read, uint32_t update) {
    return !(read & (WRITES | ATOMIC)) && update & ATOMIC && swaps_at[update >> PLACE_SHIFT];
}

static bool are_atomic_together(const Check *check, uint32_t who, Record other) {
    const Warp *warp = check->cursor->warp;
    if (check->access->region->kind == REGION_SHARED)
        return !(who & other.who & NARROW) || (other.who & THREAD_MASK) / WARP_SIZE != warp->index;
    return !((who | other.who) & NARROW) || block_at(other.tick) == warp->block->number;
}

static __attribute__((noinline)) void compare(const Check *check, unsigned lane, uint32_t who,
                                              Record other) {
    if (!(who & other.who & ALL_BYTES) || !((who | other.who) & WRITES))
        return;
    if (who & other.who & ATOMIC && are_atomic_together(check, who, other))
        return;
    bool stores_same_value = who & other.who & WRITES && check->access->kind == ACCESS_STORE &&
                             check->access->unchanged & lane_bit(lane);
    bool is_alike = !((who ^ other.who) & ATOMIC);
    if ((stores_same_value && is_alike) || is_guess_for_swap(who, other.who) ||
        is_guess_for_swap(other.who, who))
        return;
    if (!is_ordered(check->cursor->warp, lane, other.who & THREAD_MASK, other.tick))
        report_race((Race){check->cursor, check->access, lane, check->who, other});
}

static inline void against(const Check *check, unsigned lane, uint32_t who, Record other) {
    if (__builtin_expect(other.tick >= check->past.floor, 0))
        compare(check, lane, who, other);
}

/* All threads agree on the order of one word's atomics, so the thread that did the latest comes
 * after the first too. That is how the last block to take a ticket may reset the counter. */
static inline bool follows_own_atomic(const Check *check, Record first, Record latest, Record now) {
    return first.who & latest.who & ATOMIC && (now.who & (WRITES | ATOMIC)) == WRITES &&
           first.tick < latest.tick && latest.tick >= check->past.floor &&
           ((latest.who ^ now.who) & THREAD_MASK) == 0 &&
           block_at(latest.tick) == check->cursor->warp->block->number;
}

static inline void visit_word(const Check *check, unsigned lane, size_t word, Record record) {
    History history = check->history;
    against(check, lane, record.who, history.writes[word]);
    if (!follows_own_atomic(check, history.firsts[word], history.latests[word], record))
        against(check, lane, record.who, history.firsts[word]);
    against(check, lane, record.who, history.latests[word]);
    if ((record.who & (WRITES | ATOMIC)) != WRITES) {
        remember(history, word, check->past, record);
        return;
    }
    history.writes[word] = record;
    if ((record.who & ALL_BYTES) == ALL_BYTES) {
        history.firsts[word] = (Record){0};
        if (history.latests[word].tick) /* an untouched page costs no memory */
            history.latests[word] = (Record){0};
    }
}

static void visit_lane(const Check *check, unsigned lane, uint32_t who) {
    const Access *access = check->access;
    uint64_t offset = access->offsets.at[lane] + access->region->base % 4;
    uint32_t bytes = access->size >= 4 ? 0xF : ((1U << access->size) - 1) << (offset % 4);
    Record record = {timeline.now, (who + lane) | bytes << BYTES_SHIFT};
    for (unsigned done = 0; done < access->size; done += 4)
        visit_word(check, lane, (offset + done) / 4, record);
}

/* Enters a row of single words at once, if all of their records are from the settled past. */
static bool claim_row(const Check *check, Record *records, Record base) {
    const Access *access = check->access;
    if (access->pattern != PATTERN_ROW || access->size != 4)
        return false;
    Record *row = records + access->offsets.at[0] / 4;
    Tick latest = 0;
    FOR_ALL_LANES (lane)
        latest = row[lane].tick > latest ? row[lane].tick : latest;
    if (latest >= check->past.floor)
        return false;
    FOR_ALL_LANES (lane)
        row[lane] = (Record){base.tick, base.who + (uint32_t)lane};
    return true;
}

/* The two commonest cases by far are of whole words. First: reads, which only a plain write can
 * upset where there are no atomic ones. */
static void visit_plain_reads(const Check *check, bool any_written) {
    const Access *access = check->access;
    const History history = check->history;
    const Past past = check->past;
    const Record base = {timeline.now, check->who | ALL_BYTES};
    if (!any_written && claim_row(check, history.firsts, base))
        return;
    for (unsigned part = 0; part < access->size / 4; part++) {
        FOR_EACH_LANE (lane, access->lanes) {
            size_t word = access->offsets.at[lane] / 4 + part;
            if (any_written)
                against(check, lane, base.who + lane, history.writes[word]);
            remember(history, word, past, (Record){base.tick, base.who + lane});
        }
    }
}

/* Second: writes to a region that nobody is reading. */
static void visit_plain_writes(const Check *check) {
    const Access *access = check->access;
    Record *writes = check->history.writes;
    const Record base = {timeline.now, check->who | ALL_BYTES};
    if (claim_row(check, writes, base))
        return;
    for (unsigned part = 0; part < access->size / 4; part++) {
        FOR_EACH_LANE (lane, access->lanes) {
            Record *write = &writes[access->offsets.at[lane] / 4 + part];
            against(check, lane, base.who + lane, *write);
            *write = (Record){base.tick, base.who + lane};
        }
    }
}

static bool is_one_address(const Access *access) {
    FOR_EACH_LANE (lane, access->lanes)
        if (access->offsets.at[lane] != access->offsets.at[first_lane(access->lanes)])
            return false;
    return true;
}

/* In shared memory `volatile` usually marks data whose lanes are trusted to run in lockstep. Only
 * what a whole warp accesses at one address can be a flag. */
static bool is_atomic(const Cursor *cursor, const Access *access) {
    uint32_t flags = cursor->op->form.flags;
    if (access->kind == ACCESS_ATOMIC)
        return cursor->op->form.opcode != OP_MBARRIER_INIT;
    if (flags & FLAG_VOLATILE)
        return access->region->kind == REGION_SHARED ? is_one_address(access)
                                                     : !access->region->watch;
    return flags & (FLAG_RELAXED | FLAG_ACQUIRE | FLAG_RELEASE);
}

static void visit_atomics(Check *check) {
    const Cursor *cursor = check->cursor;
    const Access *access = check->access;
    Form form = cursor->op->form;
    if (form.opcode == OP_MBARRIER_TEST)
        form.flags |= FLAG_ACQUIRE;
    else if (form.opcode == OP_MBARRIER_ARRIVE || form.opcode == OP_MBARRIER_ASYNC)
        form.flags |= FLAG_RELEASE;
    uint32_t narrowing = access->region->kind == REGION_SHARED ? FLAG_VOLATILE : FLAG_BLOCK_SCOPE;
    check->who |= ATOMIC | (form.flags & narrowing ? NARROW : 0);
    swaps_at[check->who >> PLACE_SHIFT] |= form.mode == MODE_CAS;
    order_tick();
    if (access->kind != ACCESS_LOAD)
        access->region->last_atomic_write = timeline.now;
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t address = access->region->base + access->offsets.at[lane];
        /* A compare-and-swap that fails, or a poll of an mbarrier, writes nothing. */
        bool only_reads = access->kind == ACCESS_LOAD || form.opcode == OP_MBARRIER_TEST ||
                          (form.mode == MODE_CAS && (access->unchanged & lane_bit(lane)));
        if (access->kind != ACCESS_STORE)
            order_atomic_read(cursor, lane, address, form.flags);
        visit_lane(check, lane, only_reads ? check->who & ~(uint32_t)WRITES : check->who);
        if (!only_reads)
            order_atomic_write(cursor, lane, address, form.flags, access->kind);
    }
    order_tick();
}

static void update_watch(SimWatch *watch, const Access *access, bool atomic) {
    unsigned lanes = lane_count(access->lanes);
    watch->atomics += atomic ? lanes : 0;
    if (access->kind == ACCESS_LOAD)
        return;
    watch->atomic_changes += atomic ? lane_count(access->lanes & ~access->unchanged) : 0;
    watch->plain_stores += atomic ? 0 : lanes;
}

void check_races(const Cursor *cursor, const Access *access) {
    Region *region = access->region;
    const BlockOrder *order = cursor->warp->block->order;
    bool is_shared = region->kind == REGION_SHARED;
    bool loads = access->kind == ACCESS_LOAD;
    bool atomic = is_atomic(cursor, access);
    bool is_plain = !atomic && access->size >= 4 && region->base % 4 == 0;
    PlaceId place = cursor_place(cursor) < PLACE_LIMIT ? cursor_place(cursor) : NOWHERE;
    uint32_t who = place << PLACE_SHIFT | (loads ? 0 : WRITES) | thread_of(cursor->warp, 0);
    Past past = {is_shared ? order->barrier : timeline.launch_began, is_shared ? 0 : order->resumed,
                 order->barrier};
    bool any_written = region->last_write >= past.floor;
    bool is_plain_read = is_plain && loads && region->last_atomic_write < past.floor;
    bool is_plain_write = is_plain && !loads && region->last_read_or_atomic < past.floor;
    if (region->watch)
        update_watch(region->watch, access, atomic);
    *(loads || atomic ? &region->last_read_or_atomic : &region->last_write) = timeline.now;
    if (is_plain_read && is_shared && !any_written) {
        queue_reads(access, order->barrier, (Record){timeline.now, who | ALL_BYTES});
        return;
    }

    enter_queued_reads(region);
    Check check = {cursor, access, who, past, history_of(region)};
    if (atomic)
        visit_atomics(&check);
    else if (is_plain_read)
        visit_plain_reads(&check, any_written);
    else if (is_plain_write)
        visit_plain_writes(&check);
    else
        FOR_EACH_LANE (lane, access->lanes)
            visit_lane(&check, lane, who);
}
