#include "cases/advice.h"

#include "cases/buffers.h"
#include "cases/bus.h"
#include "cases/observe.h"
#include "cases/trial.h"
#include "rules.h"

#include <inttypes.h>

void advise(const SimLaunch *launch, const char *what) {
    char *place = note_at(place_of(trace_place(&launch->trace)), "the kernel is launched here");
    record("advice", json_pack("{s:o, s:o}", "what", json_text(what), "details", json_text(place)));
}

static size_t output_bytes(void) {
    size_t bytes = 0;
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        bytes += !buffer->is_input || buffer->may_change ? bytes_in(buffer) : 0;
    return bytes;
}

static uint64_t threads_of(const SimLaunch *launch) {
    return threads_in_block(launch) * blocks_in_grid(launch);
}

static bool stores_all_in_each_thread(const SimLaunch *launch) {
    enum { FEWEST_BYTES = 16 }; /* more than one total */
    return threads_of(launch) > 1 && output_bytes() >= FEWEST_BYTES &&
           launch->counts.global_store_bytes / threads_of(launch) >= output_bytes();
}

/* Whole warps that store to one address at a time are not working on partial results of their own.
 */
void check_work_is_divided(void) {
    enum { FEWEST_BYTES = 128 };
    for (const SimLaunch *launch = seen.launches; launch < seen.launches + seen.launch_count;
         launch++) {
        if (stores_all_in_each_thread(launch) && output_bytes() >= FEWEST_BYTES &&
            launch->broadcast_stores > launch->counts.global_store_requests / 2) {
            wrong_result("the work is not divided among the threads");
            trial.is_hopeless = true;
        }
    }
}

static const Buffer *untouched_host_output(void) {
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++) {
        size_t i = 0;
        if (!buffer->on_host || !buffer->after || (buffer->is_input && !buffer->may_change))
            continue;
        while (i < numbers_in(buffer) && is_as_before(buffer, i))
            i++;
        if (i > 0 && i == numbers_in(buffer))
            return buffer;
    }
    return NULL;
}

/* Whether an output's untouched tail starts just where the launch's threads give out. */
static bool stops_with_grid(const SimLaunch *launch) {
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++) {
        size_t end = threads_of(launch) * buffer->element.number_count;
        if (buffer->after && (!buffer->is_input || buffer->may_change) &&
            end < numbers_in(buffer) && !is_as_before(buffer, end - 1) &&
            is_as_before(buffer, end) && is_as_before(buffer, numbers_in(buffer) - 1))
            return true;
    }
    return false;
}

void give_advice(void) {
    const Buffer *forgotten = downloaded_bytes() == 0 ? untouched_host_output() : NULL;
    if (forgotten && !trial.try.last_finding[0] && trial.try.failures[COST_RESULT] &&
        (call_counts().global_store_bytes > 0 || called_library("")))
        record("advice",
               json_pack("{s:o}", "what",
                         json_sprintf("the results are never copied back: they stay on the "
                                      "device, and %s is as it was. Copy them with "
                                      "cudaMemcpy and cudaMemcpyDeviceToHost before freeing",
                                      forgotten->name)));
    for (const SimLaunch *launch = seen.launches; launch < seen.launches + seen.launch_count;
         launch++) {
        if (launch->uses_cub_or_thrust || launch->accesses == 0)
            continue;
        if (stores_all_in_each_thread(launch) &&
            (!launch->reads_block_index || launch->broadcast_stores > 0))
            advise(launch,
                   must_format("every thread of %s loops over all the elements, so the whole job "
                               "is done %" PRIu64 " times. The grid takes the place of that loop: "
                               "each thread works out its own index, and starts from that element",
                               launch->kernel, threads_of(launch)));
        else if (blocks_in_grid(launch) > 1 && !launch->reads_block_index &&
                 launch->counts.atomics == 0 && is_working_launch(launch))
            advise(launch,
                   must_format("%s never uses blockIdx, so all its blocks work on the same "
                               "elements. threadIdx counts only within a block: an index is "
                               "blockIdx.x * blockDim.x + threadIdx.x",
                               launch->kernel));
        else if (launch->grid[1] * launch->block[1] == 1 && stops_with_grid(launch))
            advise(launch, must_format("the grid of %s has %" PRIu64
                                       " threads, and they do not loop over the "
                                       "rest. Work out the number of blocks from n and round it "
                                       "up, or stride over the array",
                                       launch->kernel, threads_of(launch)));
        else if (launch->counts.barriers > 0 && !launch->has_shared_memory &&
                 launch->counts.atomics == 0 && trial.try.failures[COST_RESULT])
            advise(launch,
                   must_format("%s waits at a barrier but has no shared memory. An array in a "
                               "kernel is private to each thread, unless it is declared "
                               "__shared__",
                               launch->kernel));
    }
}

void check_reach(void) {
    SimSample sample = sim_take_sample();
    if (seen.launch_count == 0 && trial.try.last_finding[0])
        return;
    uint64_t threads = 0, length = 0;
    for (const SimLaunch *launch = seen.launches; launch < seen.launches + seen.launch_count;
         launch++)
        threads += threads_of(launch);
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        length = buffer->count > length ? buffer->count : length;
    double farthest = sample.farthest * (double)length;
    static const char WIDEN[] = "Keep n, the index and the stride in size_t, and widen before "
                                "multiplying, as in (size_t)blockIdx.x * blockDim.x";
    if (sample.has_runaway)
        missed_rule(AT_LAUNCH,
                    "a thread takes step after step where it should take one or two: its "
                    "stride has wrapped around at 32 bits. %s",
                    WIDEN);
    else if (sample.has_reached_all || trial.try.last_finding[0] ||
             (sample.is_unsure && !sample.has_wrapped))
        return;
    else if (threads > 0 && threads < 1U << 30 && farthest < 1U << 30 &&
             farthest > (double)threads / 2)
        missed_rule(AT_LAUNCH,
                    "it stops near element %.0f: the grid has %" PRIu64 " threads, and "
                    "they do not loop over the rest. Work out the number of blocks from n, or "
                    "stride over the array",
                    farthest, threads);
    else
        missed_rule(AT_LAUNCH,
                    "it never gets to the second half of the array: an int holds less "
                    "than 2^31, and an unsigned less than 2^32. %s",
                    WIDEN);
}
