/* A Clock is a reference-counted Patricia tree, which branches on a key's highest bits first, or
 * a pair of Clocks. */
#include "checks/clock.h"

#include "base/alloc.h"
#include "base/table.h"

#include <stdlib.h>

enum {
    MOST_NEW_NODES = 64, /* in a merge; past that the two are paired */
    MOST_SEARCHED = 256, /* pairs, for one question */
    MOST_DEPTH = 256,    /* of pairs; past that only the latest time is kept, for every key */
};

struct Clock {
    uint64_t prefix; /* a leaf's key, or the bits that a branch's keys share */
    uint64_t bit;    /* where a branch's sides differ; 0 in a leaf */
    Clock *side[2];  /* of a pair: the older and the newer */
    Tick tick;       /* the latest within it */
    uint32_t references;
    uint32_t depth; /* 0 in a tree */
};

static int nodes_left; /* to the merge under way */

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
    if (value.side[0] && value.side[1])
        clock->tick =
            (value.side[0]->tick > value.side[1]->tick ? value.side[0] : value.side[1])->tick;
    nodes_left--;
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

/* Of two trees. The result is incomplete if it leaves `nodes_left` negative. */
static Clock *merged(Clock *a, Clock *b) {
    if (a == b || !a || !b || nodes_left < 0)
        return held(a ? a : b);
    if (a->bit == b->bit && a->prefix == b->prefix) {
        if (!a->bit)
            return held(b->tick >= a->tick ? b : a);
        return rebuilt(b, a, merged(a->side[0], b->side[0]), merged(a->side[1], b->side[1]));
    }
    if (covers(b, a))
        return merged(b, a);
    if (covers(a, b)) {
        bool is_high = b->prefix & a->bit;
        return rebuilt(a, a, merged(a->side[0], is_high ? NULL : b),
                       merged(a->side[1], is_high ? b : NULL));
    }
    uint64_t bit = (uint64_t)1 << (63 - __builtin_clzll(a->prefix ^ b->prefix));
    bool a_is_high = a->prefix & bit;
    return created((Clock){.prefix = bits_above(a->prefix, bit),
                           .bit = bit,
                           .side = {held(a_is_high ? b : a), held(a_is_high ? a : b)}});
}

static Clock *paired(Clock *older, Clock *newer) {
    if (older->depth && older->side[1] == newer)
        return held(older);
    if (newer->depth && (newer->side[0] == older || newer->side[1] == older))
        return held(newer);
    uint32_t depth = 1 + (older->depth > newer->depth ? older->depth : newer->depth);
    if (depth > MOST_DEPTH)
        return created(
            (Clock){.tick = (older->tick > newer->tick ? older : newer)->tick, .depth = 1});
    return created((Clock){.side = {held(older), held(newer)}, .depth = depth});
}

static Clock *joined(Clock *older, Clock *newer) {
    if (!older)
        return held(newer);
    if (!older->depth && !newer->depth) {
        nodes_left = MOST_NEW_NODES;
        Clock *tree = merged(older, newer);
        if (nodes_left >= 0)
            return tree;
        release(tree);
    }
    return paired(older, newer); // NOLINT(clang-analyzer-unix.Malloc): references keep both
}

static Tick time_in_tree(const Clock *tree, uint64_t key) {
    while (tree && tree->bit)
        tree = tree->side[(key & tree->bit) != 0];
    return tree && tree->prefix == key ? tree->tick : 0;
}

typedef struct {
    const uint64_t *keys;
    size_t key_count;
    Tick tick;
    int pairs_left;
} Search;

static bool finds(Search *search, const Clock *clock) {
    if (!clock || clock->tick <= search->tick)
        return false;
    if (clock->depth)
        return !clock->side[0] || search->pairs_left-- == 0 || finds(search, clock->side[1]) ||
               finds(search, clock->side[0]);
    for (size_t i = 0; i < search->key_count; i++)
        if (time_in_tree(clock, search->keys[i]) > search->tick)
            return true;
    return false;
}

bool clock_is_past(const Clock *clock, const uint64_t *keys, size_t key_count, Tick tick) {
    return finds(&(Search){keys, key_count, tick, MOST_SEARCHED}, clock);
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
    if (!tick || (*clock && !(*clock)->depth && time_in_tree(*clock, key) >= tick))
        return;
    Clock *leaf = created((Clock){.prefix = key, .tick = tick});
    replace(clock, joined(*clock, leaf));
    release(leaf);
}

void clock_drop(Clock **clock) {
    release(*clock);
    *clock = NULL;
}
