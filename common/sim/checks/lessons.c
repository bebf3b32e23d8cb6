/* The counters in words, for a lab's program to show. */
#include "checks/counters.h"

#include "backend.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Sectors beyond those that the requested bytes would fill. */
static uint64_t wasted_sectors(const SimCounts *counts) {
    uint64_t needed = (counts->global_load_bytes + counts->global_store_bytes + 31) / 32;
    uint64_t moved = sectors_of(counts);
    return moved > needed ? moved - needed : 0;
}

static uint64_t conflicts(const SimCounts *counts) {
    return counts->shared_load_conflicts + counts->shared_store_conflicts;
}

static uint64_t loaded_bytes(const SimCounts *counts) {
    return counts->global_load_bytes;
}

/* False if no line has any of that cost. */
static bool print_worst_line(Cost *cost, const char *unit) {
    const Tally *all = tally();
    PlaceId worst = costliest_place(all->by_place, all->place_count, cost);
    if (worst)
        printf("    worst line: %s:%d, with %" PRIu64 " %s\n", place_of(worst).file,
               place_of(worst).line, cost(&all->by_place[worst]), unit);
    return worst != NOWHERE;
}

static double ratio(uint64_t part, uint64_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

static void print_coalescing(const SimCounts *total) {
    printf("  sectors per request: %.2f in loads, %.2f in stores (32 adjacent floats take 4)\n",
           ratio(total->global_load_sectors, total->global_load_requests),
           ratio(total->global_store_sectors, total->global_store_requests));
    if (!print_worst_line(wasted_sectors, "sectors more than its bytes would fill"))
        print_worst_line(sectors_of, "sectors, none of them wasted");
}

static void print_banks(const SimCounts *total) {
    uint64_t requests = total->shared_load_requests + total->shared_store_requests;
    if (requests == 0) {
        puts("  bank conflicts: none, as no shared memory is used");
        return;
    }
    printf("  bank conflicts: %" PRIu64 " in %" PRIu64 " shared requests\n", conflicts(total),
           requests);
    print_worst_line(conflicts, "conflicts");
}

static void print_traffic(const SimCounts *total) {
    printf("  bytes loaded per flop: %.2f (%" PRIu64 " bytes, %" PRIu64 " flops)\n",
           ratio(total->global_load_bytes, total->flops), total->global_load_bytes, total->flops);
    print_worst_line(loaded_bytes, "bytes");
}

static void print_atomics(const SimCounts *total) {
    printf("  atomics: %" PRIu64 ", of which %" PRIu64
           " are lock attempts; barrier arrivals: %" PRIu64 "\n",
           total->atomics, total->lock_attempts, total->barriers);
    print_worst_line(atomics_of, "atomics");
}

static void print_transfers(const Tally *all) {
    printf("  bytes across the bus: %" PRIu64 " to the device, %" PRIu64 " back, in %" PRIu64
           " copies\n",
           all->bytes_to_device, all->bytes_to_host, all->copies);
    printf("  allocations: %" PRIu64 ", launches: %" PRIu64 ", library calls: %" PRIu64 "\n",
           all->allocations, all->launches, all->library_calls);
}

bool backend_is_simulator(void) {
    return true;
}

void counts_print(unsigned topics) {
    SimCounts total = counts_total(tally()->by_place, tally()->place_count);
    if (topics & COUNTS_TRANSFERS)
        print_transfers(tally());
    if (topics & COUNTS_COALESCING)
        print_coalescing(&total);
    if (topics & COUNTS_TRAFFIC)
        print_traffic(&total);
    if (topics & COUNTS_BANKS)
        print_banks(&total);
    if (topics & COUNTS_ATOMICS)
        print_atomics(&total);
}

CountsSummary counts_summary(void) {
    SimCounts total = counts_total(tally()->by_place, tally()->place_count);
    return (CountsSummary){.atomics = total.atomics,
                           .lock_attempts = total.lock_attempts,
                           .sectors = total.global_load_sectors + total.global_store_sectors,
                           .global_atomics = total.global_atomics,
                           .load_bytes = total.global_load_bytes,
                           .active_lanes = ratio(total.thread_instructions, total.instructions)};
}
