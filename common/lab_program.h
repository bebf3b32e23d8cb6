/** @file
 * What the labs' programs do differently on the two back ends. On a GPU they time a task; on the
 * simulator they call it once, show what it counted, and refuse sizes that would take too long.
 */
#ifndef LAB_PROGRAM_H
#define LAB_PROGRAM_H

#include "backend.h"
#include "timer.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Finds the device and prints its name, and which back end it is. */
void program_print_backend(void);

/** On the simulator, refuses a size `name` above `limit`, and says that a GPU can run it. */
void program_limit_size(const char *name, long long size, long long limit);

/** The same for work of about this many warp instructions, if they would take over a minute.
 * `sizes` names the arguments to make smaller. */
void program_limit_work(const char *sizes, double warp_instructions);

/** One call of a task, and how to describe its cost. */
typedef struct {
    const char *name;
    TimedWork *work;
    void *context;
    TimerClock clock;
    double flops;    /**< of one call, if the rate is to be in GFLOP/s */
    double bytes;    /**< or else what one call moves, for a rate in GB/s */
    unsigned topics; /**< the CountsTopic values to show on the simulator */
} ProgramStep;

/** Makes the call and waits for it. Returns false, having said so, if the task is not started. */
bool program_step_run(const ProgramStep *step);

/** Prints the counts and the estimated time of that call, or on a GPU the median time and rate of
 * further calls. So check the answer first, if the task works in place. */
void program_step_print_cost(const ProgramStep *step);

#ifdef __cplusplus
}
#endif

#endif
