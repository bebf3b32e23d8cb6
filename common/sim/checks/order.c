#include "checks/order.h"

#include "base/alloc.h"
#include "checks/finding.h"

#include <stdlib.h>

typedef struct {
    Tick tick;
    uint64_t block;
} Resumption;

Timeline timeline;

static struct {
    Resumption *resumptions;
    size_t resumption_count;
    Table published;    /* address to the Clock that atomic writes have left there */
    Clock *block_clock; /* the running block's entry, kept since many threads fence alike */
} launch_order;

/* A clock has keys for a thread, for a whole warp and for a whole block. */
static uint64_t thread_key(uint64_t block, unsigned thread) {
    return block << 11 | thread;
}

static uint64_t warp_key(uint64_t block, unsigned warp) {
    return thread_key(block, 1024 + warp);
}

static uint64_t block_key(uint64_t block) {
    return thread_key(block, 2047);
}

Tick order_tick(void) {
    if (timeline.now == UINT32_MAX)
        finding_unsupported(NOWHERE, "the simulator cannot follow so many barriers and atomics");
    return ++timeline.now;
}

/* Table values cannot be 0, which is the empty clock, so absent stands for empty. */
static Clock *published_at(const Table *table, uint64_t address) {
    return (Clock *)(uintptr_t)table_get(table, address); // NOLINT(performance-no-int-to-ptr)
}

static void publish(Table *table, uint64_t address, Clock *clock) {
    Clock *kept = published_at(table, address);
    clock_join(&kept, clock);
    if (kept)
        table_put(table, address, (uintptr_t)kept);
}

/* An entry cannot leave a table, so a clock that covers no access takes its place. */
static void withdraw(Table *table, uint64_t address) {
    Clock *kept = published_at(table, address);
    if (!kept)
        return;
    clock_drop(&kept);
    clock_raise(&kept, block_key(0), 1);
    table_put(table, address, (uintptr_t)kept);
}

static void drop_published(Table *table) {
    for (size_t i = 0; i < table->capacity; i++) {
        Clock *clock = table->entries[i].value ? published_at(table, table->entries[i].key) : NULL;
        clock_drop(&clock);
    }
    table_clear(table);
}

static void forget_history(Region *region, void *context) {
    (void)context;
    region_forget_history(region);
}

void order_launch_began(void) {
    if (timeline.now > UINT32_MAX / 2) {
        regions_visit(forget_history, NULL);
        timeline.now = 0;
    }
    timeline.launch_began = order_tick();
}

void order_launch_ended(void) {
    free(launch_order.resumptions);
    drop_published(&launch_order.published);
    clock_drop(&launch_order.block_clock);
    launch_order.resumptions = NULL;
    launch_order.resumption_count = 0;
    signals_launch_ended();
    locks_launch_ended();
}

void order_block_began(Block *block) {
    block->order = must_calloc(1, sizeof *block->order);
    block->order->began = block->order->barrier = order_tick();
}

void order_block_resumed(Block *block) {
    size_t count = launch_order.resumption_count;
    if (count > 0 && launch_order.resumptions[count - 1].block == block->number)
        return;
    clock_drop(&launch_order.block_clock);
    block->order->resumed = order_tick();
    *APPEND(launch_order.resumptions, launch_order.resumption_count) =
        (Resumption){timeline.now, block->number};
}

static void drop_thread(ThreadOrder *thread) {
    /* Most threads of a block never fence. What is device-wide is block-wide too. */
    if (!thread->known && !thread->seen[BLOCK_WIDE] && !thread->seen[DEVICE_WIDE] &&
        !thread->release[BLOCK_WIDE].clock)
        return;
    clock_drop(&thread->known);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        clock_drop(&thread->seen[scope]);
        clock_drop(&thread->release[scope].clock);
    }
}

void order_block_ended(Block *block) {
    BlockOrder *order = block->order;
    if (!order)
        return;
    history_epoch_ended(block);
    for (unsigned i = 0; i < order->thread_count; i++)
        drop_thread(&order->threads[i]);
    for (unsigned i = 0; i < WARP_SIZE; i++)
        if (order->warps[i].pairs) /* most have none, and free() is the simulator's own */
            free(order->warps[i].pairs);
    for (unsigned i = 0; order->arrived && i < BARRIER_COUNT; i++)
        drop_thread(&order->arrived[i]);
    locks_block_ended(order);
    drop_published(&order->published);
    table_clear(&order->releasers);
    table_clear(&order->flags);
    free(order->arrived);
    free(order->threads);
    free(order);
    block->order = NULL;
}

uint64_t block_at(Tick tick) {
    enum { RECENT = 16 }; /* where nearly every tick that is asked about lies */
    size_t high = launch_order.resumption_count;
    size_t low =
        high > RECENT && launch_order.resumptions[high - RECENT].tick <= tick ? high - RECENT : 0;
    for (size_t count = high - low; count > 1; count -= count / 2)
        low += launch_order.resumptions[low + count / 2].tick <= tick ? count / 2 : 0;
    return launch_order.resumptions[low].block;
}

static ThreadOrder *thread_order(const Cursor *cursor, unsigned lane) {
    BlockOrder *order = cursor->warp->block->order;
    if (!order->threads) {
        order->thread_count = cursor->launch->warp_count * WARP_SIZE;
        order->threads = must_calloc(order->thread_count, sizeof *order->threads);
    }
    return &order->threads[thread_of(cursor->warp, lane)];
}

/* Adds the thread's own entry, so that the clock can stand alone. */
static Clock *completed(Release *release, uint64_t key) {
    if (release->own)
        clock_raise(&release->clock, key, release->own);
    release->own = 0;
    return release->clock;
}

static void absorb(ThreadOrder *into, const ThreadOrder *from) {
    clock_join(&into->known, from->known);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        clock_join(&into->seen[scope], from->seen[scope]);
        clock_join(&into->release[scope].clock, from->release[scope].clock);
    }
}

/* Lanes that all fenced together need one entry for their warp, not one each. */
static void pool_own_entries(ThreadOrder *pool, const Warp *warp, LaneMask lanes, Scope scope) {
    ThreadOrder *threads = warp->block->order->threads + thread_of(warp, 0);
    Tick together = lanes == ALL_LANES ? threads[0].release[scope].own : 0;
    FOR_EACH_LANE (lane, lanes)
        together = threads[lane].release[scope].own == together ? together : 0;
    Clock **clock = &pool->release[scope].clock;
    uint64_t block = warp->block->number;
    clock_raise(clock, warp_key(block, warp->index), together);
    FOR_EACH_LANE (lane, lanes) {
        if (!together)
            clock_raise(clock, thread_key(block, thread_of(warp, lane)),
                        threads[lane].release[scope].own);
        threads[lane].release[scope].own = 0;
    }
}

/* Threads that synchronise pool their clocks. Pooling what is seen and what is to be published as
 * well accepts the common form in which all threads fence and one of them does the atomic. */
static void pool_clocks(const Block *block, unsigned first, unsigned count, LaneMask lanes) {
    ThreadOrder pool = {0};
    ThreadOrder *threads = block->order->threads;
    for (unsigned i = first; i < first + count; i++) {
        if (lanes & lane_bit(i % WARP_SIZE))
            absorb(&pool, &threads[i]);
    }
    for (unsigned i = first; i < first + count; i += WARP_SIZE)
        for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
            pool_own_entries(&pool, &block->warps[i / WARP_SIZE], lanes, scope);
    for (unsigned i = first; i < first + count; i++) {
        if (lanes & lane_bit(i % WARP_SIZE)) {
            drop_thread(&threads[i]);
            absorb(&threads[i], &pool);
            lock_fenced(block->order, i, DEVICE_WIDE); /* another may have fenced for it */
        }
    }
    drop_thread(&pool);
}

void order_barrier(Block *block) {
    history_epoch_ended(block);
    block->order->barrier = order_tick();
    if (block->order->threads)
        pool_clocks(block, 0, block->order->thread_count, ALL_LANES);
}

void order_warp_sync(const Warp *warp, LaneMask lanes) {
    BlockOrder *order = warp->block->order;
    WarpOrder *own = &order->warps[warp->index];
    Tick now = order_tick();
    if (order->threads)
        pool_clocks(warp->block, thread_of(warp, 0), WARP_SIZE, lanes);
    if (lanes == ALL_LANES) {
        own->synced = now;
        return;
    }
    if (!own->pairs)
        own->pairs = must_calloc(WARP_SIZE, sizeof *own->pairs);
    Tick latest[WARP_SIZE] = {0};
    FOR_EACH_LANE (lane, lanes)
        FOR_ALL_LANES (other)
            if (own->pairs[lane][other] > latest[other])
                latest[other] = own->pairs[lane][other];
    FOR_EACH_LANE (lane, lanes)
        latest[lane] = now;
    FOR_EACH_LANE (lane, lanes)
        memcpy(own->pairs[lane], latest, sizeof latest);
}

void order_arrive(const Cursor *cursor, unsigned barrier) {
    const Warp *warp = cursor->warp;
    BlockOrder *order = warp->block->order;
    const ThreadOrder *pooled = thread_order(cursor, 0);
    order_warp_sync(warp, ALL_LANES);
    if (!order->arrived)
        order->arrived = must_calloc(BARRIER_COUNT, sizeof *order->arrived);
    absorb(&order->arrived[barrier], pooled);
    clock_raise(&order->arrived[barrier].known, warp_key(warp->block->number, warp->index),
                timeline.now);
}

void order_depart(const Block *block, unsigned barrier, uint32_t warps) {
    BlockOrder *order = block->order;
    for (unsigned thread = 0; thread < order->thread_count; thread++)
        if (warps >> thread / WARP_SIZE & 1)
            absorb(&order->threads[thread], &order->arrived[barrier]);
    drop_thread(&order->arrived[barrier]);
}

/* All that the lane is ordered after, but for its own accesses. The caller drops it. */
static Clock *past_of(const Cursor *cursor, unsigned lane) {
    const Warp *warp = cursor->warp;
    uint64_t block = warp->block->number;
    const BlockOrder *order = warp->block->order;
    const WarpOrder *own = &order->warps[warp->index];
    clock_raise(&launch_order.block_clock, block_key(block), order->barrier);
    Clock *clock = NULL;
    clock_join(&clock, thread_order(cursor, lane)->known);
    clock_join(&clock, launch_order.block_clock);
    if (own->synced > order->barrier)
        clock_raise(&clock, warp_key(block, warp->index), own->synced);
    for (unsigned other = 0; own->pairs && other < WARP_SIZE; other++)
        if (own->pairs[lane][other] > order->barrier)
            clock_raise(&clock, thread_key(block, thread_of(warp, other)), own->pairs[lane][other]);
    return clock;
}

void order_fence(const Cursor *cursor) {
    uint32_t flags = cursor->op->form.flags;
    uint32_t halves = flags & (FLAG_ACQUIRE | FLAG_RELEASE);
    Scope widest = widest_scope(flags);
    if (widest == BLOCK_WIDE)
        note_narrow_fence(cursor);
    Tick now = order_tick();
    FOR_EACH_LANE (lane, cursor->lanes) {
        ThreadOrder *thread = thread_order(cursor, lane);
        if (halves != FLAG_RELEASE) {
            for (Scope scope = 0; scope <= widest; scope++)
                clock_join(&thread->known, thread->seen[scope]);
            lock_fenced(cursor->warp->block->order, thread_of(cursor->warp, lane), widest);
        }
        if (halves == FLAG_ACQUIRE)
            continue;
        Clock *past = past_of(cursor, lane);
        for (Scope scope = 0; scope <= widest; scope++) {
            clock_join(&thread->release[scope].clock, past);
            thread->release[scope].own = now;
        }
        clock_drop(&past);
    }
}

/* Unlike a fence, an access that acquires or releases does so only at its own address. */
void order_atomic_read(const Cursor *cursor, unsigned lane, uint64_t address, uint32_t flags) {
    BlockOrder *order = cursor->warp->block->order;
    if (flags & FLAG_ACQUIRE)
        lock_fenced(order, thread_of(cursor->warp, lane), widest_scope(flags));
    Clock *clocks[SCOPE_COUNT] = {published_at(&order->published, address),
                                  published_at(&launch_order.published, address)};
    if (!clocks[BLOCK_WIDE] && !clocks[DEVICE_WIDE])
        return;
    ThreadOrder *thread = thread_order(cursor, lane);
    for (Scope scope = 0; scope <= widest_scope(flags); scope++)
        clock_join(flags & FLAG_ACQUIRE ? &thread->known : &thread->seen[scope], clocks[scope]);
}

void order_atomic_write(const Cursor *cursor, unsigned lane, uint64_t address, uint32_t flags,
                        AccessKind kind) {
    const Block *block = cursor->warp->block;
    BlockOrder *order = block->order;
    unsigned number = thread_of(cursor->warp, lane);
    uint64_t releaser = address ^ (uint64_t)number << 48;
    /* What was published is passed on by a read-modify-write, or by its publisher's next store. */
    if (kind == ACCESS_STORE && (flags & FLAG_RELEASE || !table_get(&order->releasers, releaser))) {
        withdraw(&order->published, address);
        withdraw(&launch_order.published, address);
    }
    uint64_t key = thread_key(block->number, number);
    Clock *past = NULL;
    if (flags & FLAG_RELEASE) {
        past = past_of(cursor, lane);
        clock_raise(&past, key, order_tick());
        table_put(&order->releasers, releaser, true);
    }
    Scope widest = space_of(address) == SPACE_SHARED ? BLOCK_WIDE : widest_scope(flags);
    for (Scope scope = 0; order->threads && scope <= widest; scope++) {
        Table *table = scope == BLOCK_WIDE ? &order->published : &launch_order.published;
        publish(table, address, completed(&order->threads[number].release[scope], key));
        publish(table, address, past);
    }
    clock_drop(&past);
}

bool is_covered(const Clock *clock, uint64_t block, unsigned thread, Tick tick) {
    uint64_t keys[] = {thread_key(block, thread), block_key(block),
                       warp_key(block, thread / WARP_SIZE)};
    return clock_is_past(clock, keys, COUNT_OF(keys), tick);
}

bool is_ordered(const Warp *warp, unsigned lane, unsigned thread, Tick tick) {
    const BlockOrder *order = warp->block->order;
    uint64_t block = tick >= order->resumed ? warp->block->number : block_at(tick);
    if (block == warp->block->number) {
        const WarpOrder *own = &order->warps[warp->index];
        if (tick < order->barrier || thread == thread_of(warp, lane))
            return true;
        if (thread / WARP_SIZE == warp->index &&
            (tick < own->synced || (own->pairs && tick < own->pairs[lane][thread % WARP_SIZE])))
            return true;
    }
    return order->threads &&
           is_covered(order->threads[thread_of(warp, lane)].known, block, thread, tick) &&
           !unfenced_taking(warp, lane, thread, tick);
}

bool has_seen(const Warp *warp, unsigned lane, unsigned thread, Tick tick) {
    const ThreadOrder *threads = warp->block->order->threads;
    if (!threads)
        return false;
    const ThreadOrder *own = &threads[thread_of(warp, lane)];
    uint64_t block = block_at(tick);
    return is_covered(own->seen[DEVICE_WIDE], block, thread, tick) ||
           is_covered(own->seen[BLOCK_WIDE], block, thread, tick) ||
           is_covered(own->known, block, thread, tick);
}
