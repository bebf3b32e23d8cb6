#include "checks/locks.h"

#include "base/alloc.h"

#include <stdlib.h>

/* The last word that a thread may have taken as a lock, until it sets it back. */
typedef struct Hold {
    Taking taking;
    uint64_t address; /* or 0 */
    uint64_t free_value;
    Clock *known; /* to the thread before */
} Hold;

static struct {
    Table numbers; /* a lock's address to its index plus one */
    Taking *last;  /* by the last thread to release it */
    size_t count;
} locks;

/* Each block has shared memory of its own, at the same addresses. */
static uint64_t lock_key(uint64_t address, uint64_t block) {
    return space_of(address) == SPACE_SHARED ? hash_mix(address, block) : address;
}

static void release(Hold *hold) {
    uint64_t key = lock_key(hold->address, hold->taking.block);
    if (!table_get(&locks.numbers, key)) {
        *APPEND(locks.last, locks.count) = hold->taking;
        table_put(&locks.numbers, key, locks.count);
    } else {
        locks.last[table_get(&locks.numbers, key) - 1] = hold->taking;
    }
    hold->address = 0;
    clock_drop(&hold->known);
}

static bool is_set_back(const Hold *hold, const Access *access, unsigned lane) {
    uint64_t offset = access->offsets.at[lane];
    return hold->address == access->region->base + offset && access->size <= sizeof(uint64_t) &&
           memcmp(access->region->bytes + offset, &hold->free_value, access->size) == 0;
}

void note_lock_step(const Cursor *cursor, const Access *access, unsigned lane) {
    const Block *block = cursor->warp->block;
    BlockOrder *order = block->order;
    unsigned thread = thread_of(cursor->warp, lane);
    if (order->holds && is_set_back(&order->holds[thread], access, lane)) {
        release(&order->holds[thread]);
        return;
    }
    Mode mode = cursor->op->form.mode;
    if ((mode != MODE_CAS && mode != MODE_EXCH) || cursor->op->role == ROLE_DATA ||
        !(cursor->launch->habits & HABIT_ORDERS_SOME))
        return;
    if (!order->holds) {
        order->hold_count = cursor->launch->warp_count * WARP_SIZE;
        order->holds = must_calloc(order->hold_count, sizeof *order->holds);
    }
    Hold *hold = &order->holds[thread];
    clock_drop(&hold->known);
    *hold = (Hold){.taking = {block->number, thread, cursor_place(cursor), timeline.now, {0}},
                   .address = access->region->base + access->offsets.at[lane],
                   .free_value = access->found->at[lane]};
    if (order->threads)
        clock_join(&hold->known, order->threads[thread].known);
}

void lock_fenced(const BlockOrder *order, unsigned thread, Scope widest) {
    for (Scope scope = 0; order->holds && scope <= widest; scope++)
        if (!order->holds[thread].taking.fenced[scope])
            order->holds[thread].taking.fenced[scope] = timeline.now;
}

static bool is_unfenced(const Taking *taking, Scope scope, Tick tick) {
    return tick > taking->taken && (!taking->fenced[scope] || tick < taking->fenced[scope]);
}

const Taking *unfenced_taking(const Warp *warp, unsigned lane, unsigned thread, Tick tick) {
    const Block *block = warp->block;
    const Hold *hold = block->order->holds ? &block->order->holds[thread_of(warp, lane)] : NULL;
    uint64_t number = hold && hold->address
                          ? table_get(&locks.numbers, lock_key(hold->address, block->number))
                          : 0;
    if (!number)
        return NULL;
    const Taking *last = &locks.last[number - 1];
    uint64_t other_block = block_at(tick);
    if (last->block != other_block || last->thread != thread || tick <= last->taken)
        return NULL;
    Scope scope = other_block == block->number ? BLOCK_WIDE : DEVICE_WIDE;
    const Taking *unfenced = is_unfenced(&hold->taking, scope, timeline.now) ? &hold->taking
                             : is_unfenced(last, scope, tick)                ? last
                                                                             : NULL;
    return unfenced && !is_covered(hold->known, other_block, thread, tick) ? unfenced : NULL;
}

void locks_block_ended(BlockOrder *order) {
    for (unsigned i = 0; i < order->hold_count; i++)
        clock_drop(&order->holds[i].known);
    free(order->holds);
}

void locks_launch_ended(void) {
    table_clear(&locks.numbers);
    free(locks.last);
    locks.last = NULL;
    locks.count = 0;
}
