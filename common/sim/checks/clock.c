/* A Clock is a reference-counted Patricia tree, which branches on a key's highest bits first. */
#include "checks/clock.h"

#include "base/alloc.h"
#include "base/table.h"

#include <stdbool.h>
#include <stdlib.h>

struct Clock {
    uint64_t prefix; /* a leaf's key, or the bits that a branch's keys share */
    uint64_t bit;    /* where a branch's sides differ; 0 in a leaf */
    Clock *side[2];
    Tick tick;
    uint32_t references;
};

static Clock *held(Clock *clock) {
    if (clock)
        clock->references++;
    return clock;
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): the analyser does not count references
static void release(Clock *clock) {
    if (!clock || --clock->references > 0)
        return;
    release(clock->side[0]);
    release(clock->side[1]);
    free(clock);
}
// NOLINTEND(clang-analyzer-unix.Malloc)

static Clock *created(Clock value) {
    Clock *clock = must_calloc(1, sizeof *clock);
    *clock = value;
    clock->references = 1;
    return clock;
}

static uint64_t bits_above(uint64_t key, uint64_t bit) {
    return key & ~(bit | (bit - 1));
}

static bool covers(const Clock *branch, const Clock *other) {
    return branch->bit > other->bit && bits_above(other->prefix, branch->bit) == branch->prefix;
}

/* Takes over both sides. Where they are those of `like` or `or_like`, no new node is needed. */
static Clock *rebuilt(Clock *like, Clock *or_like, Clock *low, Clock *high) {
    Clock *same = like->side[0] == low && like->side[1] == high         ? like
                  : or_like->side[0] == low && or_like->side[1] == high ? or_like
                                                                        : NULL;
    if (!same)
        return created((Clock){.prefix = like->prefix, .bit = like->bit, .side = {low, high}});
    release(low);
    release(high);
    return held(same);
}

static Clock *joined(Clock *a, Clock *b) {
    if (a == b || !a || !b)
        return held(a ? a : b);
    if (a->bit == b->bit && a->prefix == b->prefix) {
        if (!a->bit)
            return held(b->tick >= a->tick ? b : a);
        return rebuilt(b, a, joined(a->side[0], b->side[0]), joined(a->side[1], b->side[1]));
    }
    if (covers(b, a))
        return joined(b, a);
    if (covers(a, b)) {
        bool is_high = b->prefix & a->bit;
        return rebuilt(a, a, joined(a->side[0], is_high ? NULL : b),
                       joined(a->side[1], is_high ? b : NULL));
    }
    uint64_t bit = (uint64_t)1 << (63 - __builtin_clzll(a->prefix ^ b->prefix));
    bool a_is_high = a->prefix & bit;
    return created((Clock){.prefix = bits_above(a->prefix, bit),
                           .bit = bit,
                           .side = {held(a_is_high ? b : a), held(a_is_high ? a : b)}});
}

Tick clock_get(const Clock *clock, uint64_t key) {
    while (clock && clock->bit)
        clock = clock->side[(key & clock->bit) != 0];
    return clock && clock->prefix == key ? clock->tick : 0;
}

static void replace(Clock **clock, Clock *result) {
    release(*clock);
    *clock = result;
}

/* Threads that fence together join the same clocks, and so can share the result. */
void clock_join(Clock **clock, Clock *other) {
    enum { RECENT_JOINS = 16 };
    static struct { Clock *a, *b, *result; } recent[RECENT_JOINS];
    if (!other || other == *clock)
        return;
    if (!*clock) {
        *clock = held(other);
        return;
    }
    size_t slot = hash_mix((uintptr_t)*clock, (uintptr_t)other) % RECENT_JOINS;
    if (recent[slot].a != *clock || recent[slot].b != other) {
        replace(&recent[slot].result, joined(*clock, other));
        replace(&recent[slot].a, held(*clock));
        replace(&recent[slot].b, held(other));
    }
    replace(clock, held(recent[slot].result));
}

void clock_raise(Clock **clock, uint64_t key, Tick tick) {
    if (clock_get(*clock, key) >= tick)
        return;
    Clock *leaf = created((Clock){.prefix = key, .tick = tick});
    replace(clock, joined(*clock, leaf));
    release(leaf);
}

void clock_drop(Clock **clock) {
    release(*clock);
    *clock = NULL;
}
