#include "rules.h"

#include "backend.h"
#include "cases/advice.h"
#include "cases/buffers.h"
#include "cases/bus.h"
#include "cases/observe.h"
#include "cases/trial.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_WORKING_LAUNCH(launch)                                                            \
    for (const SimLaunch *launch = seen.launches; (launch) < seen.launches + seen.launch_count;    \
         (launch)++)                                                                               \
        if (is_working_launch(launch))
// NOLINTEND(bugprone-macro-parentheses)

static const char *blamed_line(Blame blame) {
    const SimLaunch *last = NULL;
    FOR_EACH_WORKING_LAUNCH (launch)
        last = launch;
    switch (last ? blame : AT_NO_LINE) {
    case AT_LAUNCH:
        return note_at(place_of(trace_place(&last->trace)), "the kernel is launched here");
    case AT_MOST_TRAFFIC: return note_at(last->most_sectors, "this line moves the most memory");
    case AT_MOST_ATOMICS:
        return note_at(last->most_atomics, "this line makes the most atomic operations");
    default: return NULL;
    }
}

static void object(Cost cost, Blame blame, const char *format, va_list arguments) {
    char what[800];
    vsnprintf(what, sizeof what, format, arguments);
    if (!trial.try.failures[cost])
        add_failure(cost, what, blamed_line(blame));
}

#define OBJECT(cost, blame)                                                                        \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    object(cost, blame, format, arguments);                                                        \
    va_end(arguments)

void wrong_result(const char *format, ...) {
    if (!is_ordinary_pass())
        return;
    OBJECT(COST_RESULT, AT_NO_LINE);
}

void missed_rule(Blame blame, const char *format, ...) {
    OBJECT(COST_RULE, blame);
}

void avoided_exercise(Blame blame, const char *format, ...) {
    OBJECT(COST_ALL, blame);
}

bool rules_apply(void) {
    return backend_is_simulator() && is_ordinary_pass() && !trial.try.failures[COST_RESULT];
}

SimCounts call_counts(void) {
    SimCounts total = {0};
#define ADD(name) total.name += seen.launches[i].counts.name;
    for (size_t i = 0; i < seen.launch_count; i++) {
        SIM_COUNTERS(ADD)
    }
    return total;
}

const SimLaunch *call_launch(size_t index) {
    return index < seen.launch_count ? &seen.launches[index] : NULL;
}

size_t call_downloaded_bytes(void) {
    return downloaded_bytes();
}

bool called_library(const char *part_of_name) {
    for (size_t i = 0; i < seen.library_call_count; i++)
        if (strstr(seen.library_calls[i], part_of_name))
            return true;
    return false;
}

void require_grid(unsigned blocks, unsigned block_x, unsigned block_y) {
    FOR_EACH_WORKING_LAUNCH (launch) {
        const unsigned *grid = launch->grid, *block = launch->block;
        if (grid[0] == block_x && block[0] == blocks && blocks != block_x)
            advise(launch, "the launch's two numbers are swapped: it is <<<blocks, threads>>>");
        const char *cause = block[0] == block_y && block[1] == block_x
                                ? ". x and y are swapped: a dim3 starts with x, the width"
                                : "";
        if (block[0] != block_x || block[1] != block_y || block[2] != 1)
            missed_rule(AT_LAUNCH,
                        "%s ran in blocks of (%u,%u,%u) threads, not the given (%u,%u,1)%s",
                        launch->kernel, block[0], block[1], block[2], block_x, block_y, cause);
        if (blocks && (grid[0] != blocks || grid[1] != 1 || grid[2] != 1))
            missed_rule(AT_LAUNCH, "%s ran on a grid of (%u,%u,%u) blocks, not the given (%u,1,1)",
                        launch->kernel, grid[0], grid[1], grid[2], blocks);
    }
}

void require_flops(uint64_t least) {
    if (call_counts().flops < least)
        avoided_exercise(AT_NO_LINE,
                         "its kernels do %" PRIu64 " floating-point operations, and the result "
                         "takes at least %" PRIu64 "; kernels are to do all the arithmetic",
                         call_counts().flops, least);
}

void require_all_blocks_store(void) {
    uint64_t most = 0, blocks = 0;
    FOR_EACH_WORKING_LAUNCH (launch) {
        if (launch->storing_blocks >= most) {
            most = launch->storing_blocks;
            blocks = blocks_in_grid(launch);
        }
    }
    if (most < blocks)
        missed_rule(AT_NO_LINE,
                    "%" PRIu64 " blocks of the given grid do none of the work; each thread is to "
                    "start at its own element of the whole grid",
                    blocks - most);
}

static const SimLaunch *busiest_launch(void) {
    const SimLaunch *busiest = NULL;
    for (const SimLaunch *launch = seen.launches; launch < seen.launches + seen.launch_count;
         launch++)
        busiest = !busiest || launch->accesses > busiest->accesses ? launch : busiest;
    return busiest;
}

/* Such a launch is uncoalesced too, but to say so would not help. */
static bool object_to_lone_threads(void) {
    const SimLaunch *launch = busiest_launch();
    if (!launch || launch->accesses == 0)
        return false;
    SimCounts counts = launch->counts;
    uint64_t requests = counts.global_load_requests + counts.global_store_requests;
    if (threads_in_block(launch) * blocks_in_grid(launch) == 1)
        missed_rule(AT_LAUNCH,
                    "one thread does all the work: %s is launched as <<<1, 1>>>. Give "
                    "the elements to many threads, in many blocks",
                    launch->kernel);
    else if (threads_in_block(launch) == 1)
        missed_rule(AT_LAUNCH,
                    "%s runs in blocks of one thread, so 31 of each warp's 32 lanes are "
                    "idle. A launch is <<<blocks, threads>>>: give a block some 256 threads",
                    launch->kernel);
    else if (launch->accesses - counts.global_atomics < 2 * requests)
        missed_rule(AT_MOST_TRAFFIC,
                    "one thread of a warp does all the work while the others are "
                    "idle, so accesses are not coalesced. Give each thread elements of its own");
    else
        return false;
    return true;
}

void require_parallel_work(void) {
    enum { FEW_LAUNCHES = 8 }; /* many launches, of a block each, are many blocks */
    const SimLaunch *busiest = busiest_launch();
    uint64_t all = 0, by_single_blocks = 0;
    for (const SimLaunch *launch = seen.launches; launch < seen.launches + seen.launch_count;
         launch++) {
        all += launch->accesses;
        by_single_blocks += launch->most_in_a_block;
    }
    if (busiest && !object_to_lone_threads() && by_single_blocks > all - all / 8 &&
        seen.launch_count <= FEW_LAUNCHES)
        missed_rule(
            AT_LAUNCH,
            "one block does all the work of %s, so all but one of the GPU's "
            "multiprocessors are idle. Let the number of blocks grow with the size, and give "
            "each its own part",
            busiest->kernel);
}

void require_coalescing(void) {
    SimCounts counts = call_counts();
    double needed = (double)(counts.global_load_bytes + counts.global_store_bytes) / 32;
    double moved = (double)(counts.global_load_sectors + counts.global_store_sectors);
    if (moved >= 1.9 * needed && moved > 0 && !object_to_lone_threads())
        missed_rule(
            AT_MOST_TRAFFIC,
            "its accesses are not coalesced: they move %.1f times the memory that they use. "
            "Neighbouring threads should touch neighbouring elements",
            moved / needed);
}

void require_loads_at_most(double most, size_t count, const char *thing, const char *advice) {
    double loads = (double)call_counts().global_load_bytes / sizeof(float) / (double)count;
    if (loads > most)
        missed_rule(
            AT_MOST_TRAFFIC,
            "it loads %.2f floats of global memory for each %s, and at most %g are allowed. "
            "%s",
            loads, thing, most, advice);
}

size_t extra_device_bytes(void) {
    size_t held = 0, given = 0;
    for (size_t i = 0; i < seen.launch_count; i++)
        held = seen.launches[i].held_bytes > held ? seen.launches[i].held_bytes : held;
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        given += buffer->on_host ? 0 : buffer->margin + bytes_in(buffer);
    return held > given ? held - given : 0;
}

void require_wide_accesses(unsigned width) {
    SimCounts counts = call_counts();
    double bytes = (double)(counts.global_load_bytes + counts.global_store_bytes);
    double lanes = 32 * (double)(counts.global_load_requests + counts.global_store_requests);
    if (bytes < 0.75 * width * lanes && !object_to_lone_threads())
        missed_rule(AT_MOST_TRAFFIC,
                    "its accesses to global memory average %.1f bytes a lane; with these "
                    "pointers, nearly all should be at least %u bytes wide",
                    bytes / lanes, width);
    require_coalescing();
}
