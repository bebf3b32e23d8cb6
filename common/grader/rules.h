/** @file
 * What a grader may ask about a call once it has returned, and how it objects. Races, stray
 * accesses, crashes, hangs, changed inputs and work done on the host are found without being asked.
 */
#ifndef RULES_H
#define RULES_H

#include "sim.h"

#define FORMATTED(position) __attribute__((format(printf, position, (position) + 1)))

/** The bound on the relative error of `operations` roundings in a row. */
double float_error(size_t operations);
double double_error(size_t operations);

/** Fails the case for its results. */
void wrong_result(const char *format, ...) FORMATTED(1);

/** Whether the call's results were right, on the simulator and optimised: only then do the
 * functions below say what the task really does. */
bool rules_apply(void);

/** The line that an objection points to, in the last launch that did the work. Those are the
 * launches that did arithmetic or, if none did, that loaded from global memory. */
typedef enum { AT_LAUNCH, AT_MOST_TRAFFIC, AT_MOST_ATOMICS, AT_NO_LINE } Blame;

/** The exercise was done, but not in the shape or with the traffic that the contract asks for.
 * This costs the share `rules`. */
void missed_rule(Blame blame, const char *format, ...) FORMATTED(2);

/** The exercise was not done at all. This costs all of the task's points. */
void avoided_exercise(Blame blame, const char *format, ...) FORMATTED(2);

/** The sum over the call's launches. */
SimCounts call_counts(void);

/** The launches one by one, in order; NULL after the last. */
const SimLaunch *call_launch(size_t index);

/** What the call copied from the device to the host. */
size_t call_downloaded_bytes(void);

bool called_library(const char *part_of_name);

/** The launches that did the work must have had this block shape and, unless it is 0, this number
 * of blocks. */
void require_grid(unsigned blocks, unsigned block_x, unsigned block_y);

/** In one of them, every block must have stored to global memory. */
void require_all_blocks_store(void);

/** Neither one block, nor one thread of each warp, may have done nearly all the work. Ask this only
 * of a case that is too large for any sensible block. */
void require_parallel_work(void);

/** Global accesses must move clearly less than twice the sectors that their bytes would fill. */
void require_coalescing(void);

/** Global accesses must be coalesced, and nearly all of them `width` bytes a lane. */
void require_wide_accesses(unsigned width);

/** Kernels must load at most `most` floats of global memory for each of `count` things, such as a
 * "pixel". `advice` says how. */
void require_loads_at_most(double most, size_t count, const char *thing, const char *advice);

/** The most device memory that the task held during a launch, besides the arrays it was given. */
size_t extra_device_bytes(void);

/** All the call's work of one kind. This and may_overlap() need the option `follows_streams`. */
typedef struct {
    size_t count, from_graphs;
    double busy_us; /**< estimated: from the start of the first piece to the end of the last */
} Activity;

Activity activity_of(SimSpanKind kind);

/** Whether work of these kinds is anywhere unordered. Only kernels that did the work count. */
bool may_overlap(SimSpanKind one, SimSpanKind other);

/** Kernels must have done at least this much arithmetic, or the host did part of it. */
void require_flops(uint64_t least);

#endif
