/* Telling of a race, and what would have ordered it. */
#include "checks/race_report.h"

#include "checks/finding.h"
#include "checks/signals.h"
#include "debug/debugger.h"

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

static const char *explain(const Race *race) {
    const Warp *warp = race->cursor->warp;
    Record other = race->other;
    unsigned thread = other.who & THREAD_MASK;
    bool same_block = block_at(other.tick) == warp->block->number;
    bool is_shared = race->access->region->kind == REGION_SHARED;
    uint32_t either = other.who | race->who;
    if (other.who & (ATOMIC | VOLATILE) && race->who & (ATOMIC | VOLATILE) && either & NARROW &&
        !same_block)
        return "An atomic with _block scope is atomic only among the threads of one block.";
    if (either & ATOMIC)
        return "While any thread updates a location atomically, every access to it must be atomic: "
               "clear a total before the launch, and release a lock with atomicExch.";
    MissingOrder missing = missing_order(warp, race->lane, thread, other.tick);
    /* A block that lacks a barrier may well count something in global memory on its way. */
    if (missing.acquire || (missing.release && (!is_shared || missing.is_in_shared)))
        return explain_fences(missing);
    if (missing.overlap && !is_shared) {
        finding_see("this thread had passed the atomic at", missing.waited_at);
        return "If that atomic is meant as a lock, it does not order these two: check which value "
               "it waits for, that all blocks share it, and that an atomic releases it afterwards.";
    }
    if (either & VOLATILE && !is_shared)
        return "volatile neither makes an update atomic nor puts accesses in order: use an atomic, "
               "a barrier, or a flag with a fence on each side.";
    bool is_one_variable = race->access->region->size == race->access->size;
    if (!same_block && is_one_variable)
        return "Blocks run in any order: to share a value they need an atomic or a lock.";
    if (!same_block)
        return "Threads of two blocks reached the same element: check blockIdx in the index, and "
               "the loop's step. If they are meant to share it, use an atomic, a lock or a second "
               "launch.";
    if (is_one_variable)
        return "The threads of a block all share this one variable: give each its own, or let one "
               "thread write it and put a __syncthreads() before the others use it.";
    if (other.who & race->who & WRITES)
        return "Either two threads use the same element by mistake, or a __syncthreads() is "
               "missing between these writes.";
    if (thread / WARP_SIZE == warp->index)
        return "A __syncthreads() is missing between these accesses; even lanes of one warp need "
               "that or __syncwarp(), as they do not run in lockstep.";
    return "A __syncthreads() is missing between these accesses.";
}

/* To its author, a volatile flag is no atomic. */
static Race as_written(Race race) {
    race.who &= race.who & VOLATILE ? ~(uint32_t)ATOMIC : UINT32_MAX;
    race.other.who &= race.other.who & VOLATILE ? ~(uint32_t)ATOMIC : UINT32_MAX;
    return race;
}

static void describe_both(const Race *race) {
    const Region *region = race->access->region;
    Record other = race->other;
    finding_lane(race->cursor, race->lane);
    debugger_blame_other(block_at(other.tick), other.who & THREAD_MASK, other.who >> PLACE_SHIFT);
    Phrase thread =
        describe_thread(race->cursor->launch, block_at(other.tick), other.who & THREAD_MASK);
    finding_see(phrase("the other is the %s by %s, at", verb(other.who), thread.text).text,
                other.who >> PLACE_SHIFT);
    finding_region(region, region->base + race->access->offsets.at[race->lane]);
}

static void mark_in_trace(const Race *race) {
    uint32_t who = race->other.who;
    AccessKind kind = !(who & WRITES) ? ACCESS_LOAD : who & ATOMIC ? ACCESS_ATOMIC : ACCESS_STORE;
    if (race->cursor->launch->is_recorded && !is_library_kernel(race->cursor->launch))
        record_race(
            race->cursor, race->access, race->lane,
            (Rival){block_at(race->other.tick), who & THREAD_MASK, who >> PLACE_SHIFT, kind});
}

void report_stale_read(Race race) {
    race = as_written(race);
    mark_in_trace(&race);
    if (is_library_kernel(race.cursor->launch) ||
        !finding_begin(FINDING_GLOBAL_RACE, blamed_place(race.cursor),
                       "read of %s through the read-only cache follows this kernel's own %s",
                       describe_region(race.access->region).text, verb(race.other.who)))
        return;
    describe_both(&race);
    finding_end("That cache may keep the old value, whatever barrier comes between: __ldg and "
                "const __restrict__ are only for data that the kernel does not write.");
}

void report_race(Race race) {
    static Table reported_pairs;
    race = as_written(race);
    mark_in_trace(&race);
    const Cursor *cursor = race.cursor;
    const Region *region = race.access->region;
    PlaceId here = blamed_place(cursor);
    PlaceId there = race.other.who >> PLACE_SHIFT;
    if (is_library_kernel(cursor->launch) && cursor_place(cursor) == NOWHERE && there == NOWHERE)
        return;
    FindingKind kind = region->kind == REGION_SHARED ? FINDING_SHARED_RACE : FINDING_GLOBAL_RACE;
    /* Two lines that race are one mistake, whichever of them comes second. */
    uint64_t pair = here < there ? (uint64_t)here << 32 | there : (uint64_t)there << 32 | here;
    if (table_get(&reported_pairs, pair) == kind ||
        !finding_begin(kind, here, "%s of %s races with another thread's %s", verb(race.who),
                       describe_region(region).text, verb(race.other.who)))
        return;
    table_put(&reported_pairs, pair, kind);
    describe_both(&race);
    finding_end(explain(&race));
}
