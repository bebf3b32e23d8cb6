/* Threads that wait wrongly or for ever, and kernels that stop. */
#include "checks/finding.h"

#include "machine/services.h"
#include "machine/settings.h"

#include <inttypes.h>

void report_divergent_barrier(const Cursor *one, const Cursor *other) {
    /* Whichever threads come first, name the same line; the earlier is usually the one in a branch.
     */
    if (place_of(blamed_place(other)).line < place_of(blamed_place(one)).line) {
        report_divergent_barrier(other, one);
        return;
    }
    if (!finding_begin(FINDING_BARRIER_DIVERGENCE, blamed_place(one),
                       "threads of one block wait at different barriers"))
        return;
    finding_lane(one, first_lane(one->lanes));
    Phrase thread = describe_thread(other->launch, other->warp->block->number,
                                    thread_of(other->warp, first_lane(other->lanes)));
    finding_see(phrase("while %s waits at", thread.text).text, blamed_place(other));
    finding_end("Every thread must reach the same __syncthreads(): keep it out of branches and "
                "loops that depend on the thread.");
}

void report_skipped_barrier(const Cursor *waiting, unsigned absent_thread) {
    if (!finding_begin(FINDING_BARRIER_DIVERGENCE, blamed_place(waiting),
                       "some threads of the block never reach this barrier"))
        return;
    finding_lane(waiting, first_lane(waiting->lanes));
    Phrase absent = describe_thread(waiting->launch, waiting->warp->block->number, absent_thread);
    finding_detail("%s has returned before it, or an `if` has led it past", absent.text);
    finding_end("Every thread must reach every __syncthreads(), even one with no element: guard "
                "the loads and stores, not the barrier, and do not return before it.");
}

void report_long_launch(const Launch *launch) {
    if (finding_begin(FINDING_DEADLOCK, trace_place(&launch->request.trace),
                      "%s is still running after %" PRIu64 " steps, far more than this size needs",
                      launch->request.name, launch->steps))
        finding_end("Usually every thread does the work of all, or the grid is far too large.");
}

void report_outside_mask(const Cursor *cursor, unsigned lane, LaneMask mask) {
    if (!finding_begin(FINDING_WARP_MASK, blamed_place(cursor),
                       "lane %u takes part in a _sync call whose mask, 0x%08x, leaves it out", lane,
                       mask))
        return;
    finding_lane(cursor, lane);
    finding_end("The mask must name exactly the lanes that make the call.");
}

void report_different_masks(const Cursor *cursor, unsigned lane, unsigned other,
                            const LaneMask masks[WARP_SIZE]) {
    if (!finding_begin(FINDING_WARP_MASK, blamed_place(cursor),
                       "lane %u's mask, 0x%08x, names lane %u, whose own mask is 0x%08x", lane,
                       masks[lane], other, masks[other]))
        return;
    finding_lane(cursor, lane);
    finding_end("Every lane in a mask must make the call with that same mask.");
}

void report_stuck_barrier(const Cursor *cursor) {
    if (!finding_begin(FINDING_DEADLOCK, blamed_place(cursor),
                       "this barrier waits for threads that never come"))
        return;
    finding_lane(cursor, first_lane(cursor->lanes));
    finding_end("As many threads as its count says must come to the barrier of that number, in "
                "whole warps.");
}

void report_absent_lanes(const Cursor *cursor, LaneMask absent) {
    if (!finding_begin(FINDING_DEADLOCK, blamed_place(cursor),
                       "a _sync call waits for lanes 0x%08x, which never make it", absent))
        return;
    finding_lane(cursor, first_lane(cursor->lanes));
    finding_end("Every lane in the mask must make the same call with the same mask; here a branch "
                "sends some of them past it.");
}

void report_endless_wait(const Cursor *cursor) {
    if (!finding_begin(FINDING_DEADLOCK, blamed_place(cursor),
                       "no thread can make progress: this loop would never end"))
        return;
    finding_lane(cursor, first_lane(cursor->lanes));
    finding_end("Usually a lock is never released or did not start out free, or a loop's condition "
                "never changes.");
}

void report_endless_loop(const Launch *launch) {
    PlaceId place = launch->loop.place ? launch->loop.place : trace_place(&launch->request.trace);
    if (!finding_begin(FINDING_DEADLOCK, place,
                       "this loop seems endless: no block has finished in %" PRIu64 " steps",
                       settings()->step_limit))
        return;
    finding_thread(launch, launch->loop.block, launch->loop.thread);
    if (!settings()->observer.finding)
        finding_detail("if the kernel is only long, raise the limit with STEP_LIMIT=steps");
    finding_end("Usually the loop's counter never moves, wraps around, or steps past its end.");
}

/* A trap is the program's own decision, as a failed assertion is, so it is no finding. */
void report_trap(const Cursor *cursor) {
    Place place = place_of(blamed_place(cursor));
    device_complain("%s:%d: kernel %s stopped itself with a trap\n", place.file, place.line,
                    cursor->launch->request.name);
    if (cursor->launch->is_debugged)
        debugger_thread_failed(cursor, first_lane(cursor->lanes));
}

void report_unsupported_in_kernel(const Cursor *cursor, const char *what, const char *name) {
    finding_unsupported(blamed_place(cursor), "the simulator cannot run %s %s, in kernel %s", what,
                        name, cursor->launch->request.name);
}
