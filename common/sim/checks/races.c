/* Two accesses to the same bytes, one of them a write, that nothing orders.
 *
 * Each 4-byte word remembers its last plain write, and two of the accesses since that may overlap
 * each other in time: reads and atomics. Those are the first, and the latest by another thread, so
 * whoever writes next differs from one of them. Forgetting the rest can miss a race and can never
 * invent one. */
#include "checks/finding.h"
#include "checks/order.h"

typedef struct {
    Tick tick;
    uint32_t who; /* the fields below */
} Record;

enum {
    THREAD_MASK = 0x3FF,
    WRITES = 1 << 10,
    ATOMIC = 1 << 11,
    NARROW = 1 << 12, /* atomic within its block only */
    BYTES_SHIFT = 13,
    ALL_BYTES = 0xF << BYTES_SHIFT,
    PLACE_SHIFT = 17,
    PLACE_LIMIT = 1 << 15,
};

typedef struct WordHistory {
    Record write, others[2];
} WordHistory;

_Static_assert(sizeof(WordHistory) == HISTORY_BYTES_PER_WORD, "memory.c sizes the history");

/* The access being checked. */
typedef struct {
    const Cursor *cursor;
    const Access *access;
    uint32_t who;
    Tick floor;            /* everything before this is ordered before us */
    Tick resumed, barrier; /* and so is what our block did between these */
} Check;

static const char *verb(uint32_t who) {
    if (who & ATOMIC)
        return who & WRITES ? "atomic update" : "atomic read";
    return who & WRITES ? "write" : "read";
}

static const char *explain_fences(MissingOrder missing) {
    if (missing.narrow_fence) {
        finding_see("this fence orders only within its block:", missing.narrow_fence);
        return "Between blocks the fence must be __threadfence(), not __threadfence_block().";
    }
    if (missing.acquire) {
        finding_see("missing: a fence after the atomic at", missing.waited_at);
        return "An atomic orders only itself: after taking a lock or seeing a flag, call "
               "__threadfence() before touching the data that it guards.";
    }
    finding_see("missing: a fence before the atomic at", missing.signalled_at);
    return "An atomic orders only itself: call __threadfence() between writing the data and "
           "releasing the lock or setting the flag, and again after taking it.";
}

static const char *explain(const Check *check, unsigned lane, Record other) {
    const Warp *warp = check->cursor->warp;
    unsigned thread = other.who & THREAD_MASK;
    bool same_block = block_at(other.tick) == warp->block->number;
    if (other.who & check->who & ATOMIC)
        return "An atomic with _block scope is atomic only among the threads of one block.";
    if ((other.who | check->who) & ATOMIC)
        return "While any thread updates a location atomically, every access to it must be atomic: "
               "clear a total before the launch, and release a lock with atomicExch.";
    MissingOrder missing = missing_order(warp, lane, thread, other.tick);
    if (missing.acquire || missing.release)
        return explain_fences(missing);
    if (missing.overlap && check->access->region->kind != REGION_SHARED) {
        finding_see("this thread had passed the atomic at", missing.waited_at);
        return "If that atomic is meant as a lock, it let two threads in at once: check which "
               "value it waits for, that all blocks share it, and that it is released only "
               "afterwards.";
    }
    if (!same_block)
        return "Blocks run in any order: give each thread its own element, or use an atomic or a "
               "lock.";
    if (check->access->region->size == check->access->size)
        return "The threads of a block all share this one variable: give each its own, or let one "
               "thread write it and put a __syncthreads() before the others use it.";
    if (other.who & check->who & WRITES)
        return "Either two threads use the same element by mistake, or a __syncthreads() is "
               "missing between these writes.";
    if (thread / WARP_SIZE == warp->index)
        return "A __syncthreads() is missing between these accesses; even lanes of one warp need "
               "that or __syncwarp(), as they do not run in lockstep.";
    return "A __syncthreads() is missing between these accesses.";
}

static void report_race(const Check *check, unsigned lane, Record other) {
    static Table reported_pairs;
    const Cursor *cursor = check->cursor;
    const Region *region = check->access->region;
    PlaceId here = blamed_place(cursor);
    PlaceId there = other.who >> PLACE_SHIFT;
    if (is_library_kernel(cursor->launch) && cursor_place(cursor) == NOWHERE && there == NOWHERE)
        return;
    FindingKind kind = region->kind == REGION_SHARED ? FINDING_SHARED_RACE : FINDING_GLOBAL_RACE;
    /* Two lines that race are one mistake, whichever of them comes second. */
    uint64_t pair = here < there ? (uint64_t)here << 32 | there : (uint64_t)there << 32 | here;
    if (table_get(&reported_pairs, pair) == kind ||
        !finding_begin(kind, here, "%s of %s races with another thread's %s", verb(check->who),
                       describe_region(region).text, verb(other.who)))
        return;
    table_put(&reported_pairs, pair, kind);
    finding_lane(cursor, lane);
    Phrase thread = describe_thread(cursor->launch, block_at(other.tick), other.who & THREAD_MASK);
    finding_see(phrase("the other is the %s by %s, at", verb(other.who), thread.text).text, there);
    finding_region(region, region->base + check->access->offsets.at[lane]);
    finding_end(explain(check, lane, other));
}

/* The lines that have run a compare-and-swap. A loop around one starts from a plain read, as in
 * NVIDIA's own guide; that is safe, since the swap fails if the value was stale. */
static bool swaps_at[PLACE_LIMIT];

static bool is_guess_for_swap(uint32_t read, uint32_t update) {
    return !(read & (WRITES | ATOMIC)) && update & ATOMIC && swaps_at[update >> PLACE_SHIFT];
}

static __attribute__((noinline)) void compare(const Check *check, unsigned lane, uint32_t who,
                                              Record other) {
    const Warp *warp = check->cursor->warp;
    if (!(who & other.who & ALL_BYTES) || !((who | other.who) & WRITES))
        return;
    if (who & other.who & ATOMIC) {
        if (!((who | other.who) & NARROW) || block_at(other.tick) == warp->block->number)
            return;
    } else if (who & other.who & WRITES && !((who | other.who) & ATOMIC)) {
        if (check->access->unchanged & lane_bit(lane)) /* stores of one same value */
            return;
    }
    if (is_guess_for_swap(who, other.who) || is_guess_for_swap(other.who, who))
        return;
    if (!is_ordered(warp, lane, other.who & THREAD_MASK, other.tick))
        report_race(check, lane, other);
}

static inline bool is_settled(const Check *check, Record record) {
    return record.tick < check->floor ||
           (record.tick >= check->resumed && record.tick < check->barrier);
}

static inline void against(const Check *check, unsigned lane, uint32_t who, Record other) {
    if (__builtin_expect(other.tick >= check->floor, 0))
        compare(check, lane, who, other);
}

static inline void remember(const Check *check, WordHistory *word, Record record) {
    Record first = word->others[0];
    bool is_mine = ((first.who ^ record.who) & (THREAD_MASK | WRITES | ALL_BYTES)) == 0 &&
                   first.tick >= check->resumed;
    word->others[!(is_mine || is_settled(check, first))] = record;
}

static inline void visit_word(const Check *check, unsigned lane, WordHistory *word, Record record) {
    against(check, lane, record.who, word->write);
    against(check, lane, record.who, word->others[0]);
    against(check, lane, record.who, word->others[1]);
    if ((record.who & (WRITES | ATOMIC)) != WRITES) {
        remember(check, word, record);
        return;
    }
    word->write = record;
    if ((record.who & ALL_BYTES) == ALL_BYTES)
        word->others[0] = word->others[1] = (Record){0};
}

static inline void visit_lane(const Check *check, unsigned lane, uint32_t who) {
    const Access *access = check->access;
    uint64_t offset = access->offsets.at[lane] + access->region->base % 4;
    WordHistory *word = &access->region->history[offset / 4];
    uint32_t bytes = access->size >= 4 ? 0xF : ((1U << access->size) - 1) << (offset % 4);
    Record record = {timeline.now, (who + lane) | bytes << BYTES_SHIFT};
    for (unsigned done = 0; done < access->size; done += 4)
        visit_word(check, lane, word++, record);
}

/* The commonest case by far: plain reads of whole words, which only a plain write can upset. */
static void visit_plain_reads(const Check *check) {
    const Check local = *check;
    const Access *access = check->access;
    Record record = {timeline.now, local.who | ALL_BYTES};
    for (unsigned part = 0; part < access->size / 4; part++) {
        WordHistory *words = access->region->history + part;
        FOR_EACH_LANE (lane, access->lanes) {
            WordHistory *word = &words[access->offsets.at[lane] / 4];
            if (__builtin_expect(word->write.tick >= local.floor, 0))
                compare(check, lane, record.who + lane, word->write);
            remember(&local, word, (Record){record.tick, record.who + lane});
        }
    }
}

static bool is_atomic(const Cursor *cursor, const Access *access) {
    uint32_t flags = cursor->op->form.flags;
    if (access->kind == ACCESS_ATOMIC)
        return cursor->op->form.opcode != OP_MBARRIER_INIT;
    if (flags & FLAG_VOLATILE)
        return access->region->kind != REGION_SHARED && !access->region->watch;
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
    check->who |= ATOMIC | (form.flags & FLAG_BLOCK_SCOPE ? NARROW : 0);
    swaps_at[check->who >> PLACE_SHIFT] |= form.mode == MODE_CAS;
    access->region->has_atomic_writes |= access->kind != ACCESS_LOAD;
    order_tick();
    FOR_EACH_LANE (lane, access->lanes) {
        uint64_t address = access->region->base + access->offsets.at[lane];
        /* A compare-and-swap that fails, or a poll of an mbarrier, writes nothing. */
        bool only_reads = access->kind == ACCESS_LOAD || form.opcode == OP_MBARRIER_TEST ||
                          (form.mode == MODE_CAS && (access->unchanged & lane_bit(lane)));
        if (access->kind != ACCESS_STORE)
            order_atomic_read(cursor, lane, address, form.flags);
        visit_lane(check, lane, only_reads ? check->who & ~(uint32_t)WRITES : check->who);
        if (!only_reads)
            order_atomic_write(cursor, lane, address, form.flags);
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
    if (!region->history)
        region->history = shadow_alloc(region_history_bytes(region));
    PlaceId place = cursor_place(cursor) < PLACE_LIMIT ? cursor_place(cursor) : NOWHERE;
    Check check = {
        .cursor = cursor,
        .access = access,
        .who = place << PLACE_SHIFT | (access->kind == ACCESS_LOAD ? 0 : WRITES) |
               thread_of(cursor->warp, 0),
        .floor = region->kind == REGION_SHARED ? order->barrier : timeline.launch_began,
        .resumed = region->kind == REGION_SHARED ? 0 : order->resumed,
        .barrier = order->barrier,
    };
    bool atomic = is_atomic(cursor, access);
    if (region->watch)
        update_watch(region->watch, access, atomic);
    if (atomic)
        visit_atomics(&check);
    else if (access->kind == ACCESS_LOAD && access->size >= 4 && region->base % 4 == 0 &&
             !region->has_atomic_writes)
        visit_plain_reads(&check);
    else
        FOR_EACH_LANE (lane, access->lanes)
            visit_lane(&check, lane, check.who);
}

int sim_last_writer(const void *address) {
    const Region *region = region_near((uintptr_t)address);
    if (!region || !region->history || !region_holds(region, (uintptr_t)address, 1))
        return -1;
    Record write = region->history[((uintptr_t)address - region->base) / 4].write;
    return write.tick ? (int)(write.who & THREAD_MASK) : -1;
}
