#include "checks/signals.h"

#include "checks/locks.h"

typedef struct {
    Tick tick;
    unsigned thread;
    uint64_t block, address;
    PlaceId place;
} Signal;

enum { RECENT_SIGNALS = 256 };

static Signal signals[RECENT_SIGNALS];
static size_t signal_count;
static PlaceId narrow_fence;

void note_signal(const Cursor *cursor, unsigned lane, uint64_t address) {
    const Warp *warp = cursor->warp;
    signals[signal_count++ % RECENT_SIGNALS] = (Signal){
        timeline.now, thread_of(warp, lane), warp->block->number, address, cursor_place(cursor)};
}

void note_wait(const Cursor *cursor, unsigned lane, uint64_t address) {
    Wait *wait = &cursor->warp->block->order->waits[cursor->warp->index];
    LaneMask looping = wait->address == address ? wait->looping : 0;
    looping |= cursor->op->role == ROLE_AWAITED ? lane_bit(lane) : 0;
    *wait = (Wait){timeline.now, cursor_place(cursor), address, looping};
}

void note_narrow_fence(const Cursor *cursor) {
    narrow_fence = cursor_place(cursor);
}

void signals_launch_ended(void) {
    signal_count = 0;
    narrow_fence = NOWHERE;
}

/* The last that the thread wrote after its access, where the warp waited and before it looked. */
static const Signal *awaited_signal(const Warp *warp, unsigned thread, Tick tick) {
    const Wait *wait = &warp->block->order->waits[warp->index];
    uint64_t block = block_at(tick);
    if (space_of(wait->address) == SPACE_SHARED && block != warp->block->number)
        return NULL;
    for (size_t i = signal_count; i-- > 0 && i + RECENT_SIGNALS >= signal_count;) {
        const Signal *signal = &signals[i % RECENT_SIGNALS];
        if (signal->tick < tick)
            break;
        if (signal->address == wait->address && signal->block == block &&
            signal->thread == thread && signal->tick <= wait->tick)
            return signal;
    }
    return NULL;
}

bool has_awaited(const Warp *warp, unsigned lane, unsigned thread, Tick tick) {
    return warp->block->order->waits[warp->index].looping & lane_bit(lane) &&
           awaited_signal(warp, thread, tick);
}

MissingOrder missing_order(const Warp *warp, unsigned lane, unsigned thread, Tick tick) {
    const Wait *wait = &warp->block->order->waits[warp->index];
    MissingOrder missing = {.waited_at = wait->place,
                            .is_in_shared = space_of(wait->address) == SPACE_SHARED,
                            .acquire = has_seen(warp, lane, thread, tick)};
    if (block_at(tick) != warp->block->number)
        missing.narrow_fence = narrow_fence;
    const Taking *taking = unfenced_taking(warp, lane, thread, tick);
    if (taking) {
        missing.acquire = true;
        missing.waited_at = taking->place;
    }
    if (missing.acquire || !wait->tick)
        return missing;
    const Signal *signal = awaited_signal(warp, thread, tick);
    missing.release = signal != NULL;
    missing.overlap = !signal && wait->place != NOWHERE && signal_count > 0;
    missing.signalled_at = signal ? signal->place : NOWHERE;
    return missing;
}
