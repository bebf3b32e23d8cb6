/* Two accesses to the same bytes, one of them a write, that nothing orders. */
#include "checks/race_report.h"

#include "checks/locks.h"
#include "checks/signals.h"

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

/* The lines that have run an atomic and looked at its result. */
static bool looks_at[PLACE_LIMIT];

static bool is_guess_for_swap(uint32_t read, uint32_t update) {
    return !(read & (WRITES | ATOMIC | VOLATILE)) && update & ATOMIC &&
           swaps_at[update >> PLACE_SHIFT];
}

static bool is_plain(uint32_t who) {
    return !(who & (ATOMIC | VOLATILE));
}

static bool is_true_atomic(uint32_t who) {
    return (who & (ATOMIC | VOLATILE)) == ATOMIC;
}

static bool writes_flag(uint32_t who) {
    return who & ATOMIC && (who & VOLATILE || looks_at[who >> PLACE_SHIFT]);
}

/* For two accesses that are each atomic or volatile: whether they need no order. */
static bool may_overlap(const Check *check, unsigned lane, uint32_t who, Record other) {
    const Warp *warp = check->cursor->warp;
    unsigned thread = other.who & THREAD_MASK;
    bool is_shared = check->access->region->kind == REGION_SHARED;
    bool is_narrow = (who | other.who) & NARROW;
    if (is_narrow && !is_shared && block_at(other.tick) != warp->block->number)
        return false;
    if (!((who | other.who) & VOLATILE))
        return true;
    if (who & other.who & WRITES)
        return writes_flag(who) || writes_flag(other.who);
    uint32_t read = who & WRITES ? other.who : who;
    if (is_true_atomic(who & WRITES ? who : other.who))
        return true;
    if (!(read & ATOMIC) || (is_narrow && is_shared && thread / WARP_SIZE == warp->index))
        return false;
    /* What is tested once, after a wait for its writer's flag, is that flag's message. */
    uint64_t address = check->access->region->base + check->access->offsets.at[lane];
    return who & WRITES || is_true_atomic(who) || check->cursor->op->role != ROLE_TESTED ||
           table_get(&warp->block->order->flags, address) ||
           !has_awaited(warp, lane, thread, other.tick);
}

/* Volatile and atomic accesses go past the caches, so NVIDIA's own guide reads volatile data with
 * no fence after the flag. Its writer still needs one, and so does a lock's holder. */
static bool is_handed_over(const Warp *warp, unsigned lane, uint32_t who, Record other) {
    unsigned thread = other.who & THREAD_MASK;
    if (is_plain(who) || is_plain(other.who) || unfenced_taking(warp, lane, thread, other.tick))
        return false;
    for (unsigned i = 0; i < WARP_SIZE; i++) /* a shuffle may have told it what another lane saw */
        if (has_seen(warp, (lane + i) % WARP_SIZE, thread, other.tick))
            return true;
    return false;
}

static __attribute__((noinline)) void compare(const Check *check, unsigned lane, uint32_t who,
                                              Record other) {
    if (!(who & other.who & ALL_BYTES) || !((who | other.who) & WRITES))
        return;
    Race race = {check->cursor, check->access, lane, who, other};
    if (check->cursor->op->form.flags & FLAG_READ_ONLY) {
        report_stale_read(race);
        return;
    }
    if (!is_plain(who) && !is_plain(other.who) && may_overlap(check, lane, who, other))
        return;
    bool stores_same_value = who & other.who & WRITES && check->access->kind == ACCESS_STORE &&
                             check->access->unchanged & lane_bit(lane);
    bool is_alike = is_true_atomic(who) == is_true_atomic(other.who);
    if ((stores_same_value && is_alike) || is_guess_for_swap(who, other.who) ||
        is_guess_for_swap(other.who, who))
        return;
    const Warp *warp = check->cursor->warp;
    if (!is_ordered(warp, lane, other.who & THREAD_MASK, other.tick) &&
        !is_handed_over(warp, lane, who, other))
        report_race(race);
}

/* Two full atomics, or a thread's write after its own access: the commonest meetings by far. */
static inline bool is_plainly_safe(const Check *check, uint32_t who, Record other) {
    return (who & other.who & ATOMIC && !((who | other.who) & (VOLATILE | NARROW))) ||
           (who & WRITES && !((who ^ other.who) & THREAD_MASK) &&
            other.tick >= check->past.resumed);
}

static inline void against(const Check *check, unsigned lane, uint32_t who, Record other) {
    if (__builtin_expect(other.tick >= check->past.floor, 0) && !is_plainly_safe(check, who, other))
        compare(check, lane, who, other);
}

/* All threads agree on the order of one word's atomics, so the thread that did the latest comes
 * after the first too. That is how the last block to take a ticket may reset the counter. */
static inline bool follows_own_atomic(const Check *check, Record first, Record latest, Record now) {
    return first.who & latest.who & ATOMIC && now.who & WRITES && !is_true_atomic(now.who) &&
           first.tick < latest.tick && latest.tick >= check->past.floor &&
           ((latest.who ^ now.who) & THREAD_MASK) == 0 &&
           block_at(latest.tick) == check->cursor->warp->block->number;
}

/* A write of the whole word settles its logged readers. One of a part leaves them for the writers
 * of the other parts, and so looks at only so many. */
static void against_logged(const Check *check, unsigned lane, uint32_t who, uint32_t *last) {
    enum { MOST_FOR_A_PART = 64 };
    bool is_whole = (who & ALL_BYTES) == ALL_BYTES;
    const LoggedRead *read = logged_read(*last);
    for (unsigned count = 0; read && read->record.tick >= check->past.floor; count++) {
        compare(check, lane, who, read->record);
        read = is_whole || count < MOST_FOR_A_PART ? logged_read(read->previous) : NULL;
    }
    if (is_whole && *last)
        *last = 0;
}

static inline void visit_word(const Check *check, unsigned lane, size_t word, Record record) {
    History history = check->history;
    against(check, lane, record.who, history.writes[word]);
    if (!follows_own_atomic(check, history.firsts[word], history.latests[word], record))
        against(check, lane, record.who, history.firsts[word]);
    against(check, lane, record.who, history.latests[word]);
    if (record.who & WRITES && history.latests[word].tick >= check->past.floor)
        against_logged(check, lane, record.who, &history.logged[word]);
    if (!(record.who & WRITES) || is_true_atomic(record.who)) {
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

static bool claims_row(const Check *check, Record *records, Record base) {
    const Access *access = check->access;
    return access->pattern == PATTERN_ROW && access->size == 4 &&
           claim_row(records + access->offsets.at[0] / 4, check->past.floor, base);
}

/* The two commonest cases by far are of whole words. First: reads, which only a plain write can
 * upset where there are no atomic ones. */
static inline __attribute__((always_inline)) void
visit_plain_reads(const Check *check, bool any_written, bool needs_log) {
    const Access *access = check->access;
    const History history = check->history;
    const Past past = {check->past.floor, check->past.resumed, check->past.barrier, needs_log};
    const Record base = {timeline.now, check->who | ALL_BYTES};
    if (!any_written && claims_row(check, history.firsts, base))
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
    if (claims_row(check, writes, base))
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

/* ATOMIC, VOLATILE and NARROW, as the instruction has them. */
static uint32_t strength_of(const Cursor *cursor, const Access *access) {
    const Instruction *op = cursor->op;
    uint32_t flags = op->form.flags;
    bool is_shared = access->region->kind == REGION_SHARED;
    if (access->kind == ACCESS_ATOMIC ? op->form.opcode != OP_MBARRIER_INIT
                                      : flags & (FLAG_RELAXED | FLAG_ACQUIRE | FLAG_RELEASE))
        return ATOMIC | (flags & FLAG_BLOCK_SCOPE && !is_shared ? NARROW : 0);
    if (!(flags & FLAG_VOLATILE) || access->region->watch)
        return 0;
    if (access->kind == ACCESS_STORE)
        return VOLATILE | (cursor->launch->habits & HABIT_TESTS_FLAGS ? ATOMIC : 0);
    if (op->role == ROLE_DATA)
        return VOLATILE;
    if (!is_shared || op->role >= ROLE_AWAITED)
        return VOLATILE | ATOMIC;
    /* In shared memory `volatile` usually marks data whose lanes are trusted to run in lockstep. */
    if (!is_one_address(access))
        return VOLATILE;
    return VOLATILE | ATOMIC | (op->role == ROLE_TESTED ? NARROW : 0);
}

static uint32_t ordering_flags(Form form) {
    if (form.flags & FLAG_RELAXED)
        return form.flags;
    bool arrives = form.opcode == OP_MBARRIER_ARRIVE || form.opcode == OP_MBARRIER_ASYNC;
    return form.flags | (arrives ? FLAG_RELEASE : 0) |
           (form.opcode == OP_MBARRIER_TEST ? FLAG_ACQUIRE : 0);
}

static void visit_strong_lane(const Check *check, unsigned lane, uint32_t flags) {
    const Cursor *cursor = check->cursor;
    const Access *access = check->access;
    const Instruction *op = cursor->op;
    Table *polled = &cursor->warp->block->order->flags;
    uint64_t address = access->region->base + access->offsets.at[lane];
    bool changes = access->kind != ACCESS_LOAD && !(access->unchanged & lane_bit(lane));
    uint32_t who = check->who;
    /* A compare-and-swap that fails, or a poll of an mbarrier, writes nothing. */
    if (op->form.opcode == OP_MBARRIER_TEST || (op->form.mode == MODE_CAS && !changes))
        who &= ~(uint32_t)WRITES;
    if (who & VOLATILE && table_get(polled, address)) /* once a flag, always a flag */
        who = (who | ATOMIC) & ~(uint32_t)NARROW;
    if (changes)
        note_lock_step(cursor, access, lane);
    if (op->result_count) /* not so in `red`, which can be no part of an acquire */
        order_atomic_read(cursor, lane, address, flags);
    visit_lane(check, lane, who);
    if (who & ATOMIC && !op->result_unused) {
        note_wait(cursor, lane, address);
        if (cursor->launch->habits & HABIT_VOLATILE && (is_true_atomic(who) || !(who & NARROW)))
            table_put(polled, address, true);
    }
    if (who & WRITES) {
        order_atomic_write(cursor, lane, address, flags, access->kind);
        note_signal(cursor, lane, address);
    }
}

static void visit_strong(const Check *check) {
    const Instruction *op = check->cursor->op;
    swaps_at[check->who >> PLACE_SHIFT] |= op->form.mode == MODE_CAS;
    looks_at[check->who >> PLACE_SHIFT] |= op->form.opcode == OP_ATOM && !op->result_unused;
    order_tick();
    if (check->access->kind != ACCESS_LOAD)
        check->access->region->last_atomic_write = timeline.now;
    FOR_EACH_LANE (lane, check->access->lanes)
        visit_strong_lane(check, lane, ordering_flags(op->form));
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

/* Cooperative groups keep their large tiles' scratch space there, and trust a shuffle to order it.
 */
static bool is_reserved(const Region *region) {
    return region->base == SHARED_BASE + window_address(RESERVED_WINDOW);
}

static inline uint32_t who_of(const Cursor *cursor) {
    PlaceId place = cursor_place(cursor) < PLACE_LIMIT ? cursor_place(cursor) : NOWHERE;
    return place << PLACE_SHIFT | thread_of(cursor->warp, 0);
}

static __attribute__((noinline)) void check_now(const Cursor *cursor, const Access *access) {
    Region *region = access->region;
    const BlockOrder *order = cursor->warp->block->order;
    bool is_shared = region->kind == REGION_SHARED;
    bool loads = access->kind == ACCESS_LOAD;
    uint32_t strength = strength_of(cursor, access);
    if (!strength && is_reserved(region))
        return;
    bool is_of_words = access->size >= 4 && region->base % 4 == 0;
    uint32_t who = who_of(cursor) | strength | (loads ? 0 : WRITES);
    Past past = {is_shared ? order->barrier : timeline.launch_began, is_shared ? 0 : order->resumed,
                 order->barrier, !is_of_words || cursor->launch->habits & HABIT_ORDERS_SOME};
    bool any_written = region->last_write >= past.floor;
    bool is_simple = is_of_words && !strength;
    bool is_plain_read = is_simple && loads && region->last_atomic_write < past.floor;
    bool is_plain_write = is_simple && !loads && region->last_read_or_atomic < past.floor;
    if (region->watch)
        update_watch(region->watch, access, strength != 0);
    *(loads || strength ? &region->last_read_or_atomic : &region->last_write) = timeline.now;

    region->written_end = UINT64_MAX;
    enter_queued(region);
    Check check = {cursor, access, who, past, history_of(region)};
    if (strength)
        visit_strong(&check);
    else if (is_plain_read && !past.needs_log) /* apart, so that its loop has no call in it */
        visit_plain_reads(&check, any_written, false);
    else if (is_plain_read)
        visit_plain_reads(&check, any_written, true);
    else if (is_plain_write)
        visit_plain_writes(&check);
    else
        FOR_EACH_LANE (lane, access->lanes)
            visit_lane(&check, lane, who);
}

/* Whether a plain access of whole words is sure to race with nothing before it. */
static inline bool is_first_of_its_kind(const Access *access, Tick floor) {
    const Region *region = access->region;
    if (access->kind == ACCESS_LOAD)
        return region->last_write < floor && region->last_atomic_write < floor;
    return region->last_read_or_atomic < floor &&
           (region->last_write < floor || access->offsets.at[0] >= region->written_end);
}

void check_races(const Cursor *cursor, const Access *access) {
    Region *region = access->region;
    bool is_shared = region->kind == REGION_SHARED, loads = access->kind == ACCESS_LOAD;
    Tick floor = is_shared ? cursor->warp->block->order->barrier : timeline.launch_began;
    bool can_wait = is_shared ? loads && !is_reserved(region)
                              : access->pattern == PATTERN_ROW && access->kind != ACCESS_ATOMIC &&
                                    !region->watch;
    if (!can_wait || cursor->op->form.flags & ~(uint32_t)FLAG_READ_ONLY ||
        (access->size | region->base) % 4 || !is_first_of_its_kind(access, floor)) {
        check_now(cursor, access);
        return;
    }
    *(loads ? &region->last_read_or_atomic : &region->last_write) = timeline.now;
    Record record = {timeline.now, who_of(cursor) | ALL_BYTES | (loads ? 0 : WRITES)};
    if (is_shared) {
        queue_reads(cursor, access, record);
    } else {
        region->written_end = access->offsets.at[WARP_SIZE - 1] + access->size;
        queue_row(cursor, access, record);
    }
}
