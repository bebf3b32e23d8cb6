/** @file
 * Timing work on a GPU. Three things spoil a naive measurement: a launch returns before its kernel
 * has run, the first launch also loads the code, and any one run may be disturbed. So these
 * functions wait for the device, and timer_median_ms() warms up and takes a median.
 *
 * On the simulator, the time of work that uses the device is an estimate for the card that
 * backend_card() names, and leaves out the host's own code. Say so wherever you show it.
 */
#ifndef TIMER_H
#define TIMER_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    TIMER_WALL,  /**< the host's clock: for work that also allocates and copies */
    TIMER_EVENTS /**< CUDA events on the default stream: for kernels */
} TimerClock;

/** The work to time. `context` carries its arguments. */
typedef void TimedWork(void *context);

/** Milliseconds since some fixed moment, by a clock that is never set back. */
double timer_now_ms(void);

/** The time of one call of `work`, with all that it leaves running on the device. */
double timer_once_ms(TimerClock clock, TimedWork *work, void *context);

enum {
    TIMER_MAX_RUNS = 9,    /**< timed runs in a median */
    TIMER_BUDGET_MS = 1000 /**< once they have taken this long, no further run begins */
};

/** Calls `work` once to warm up, then times further calls and returns their median. An estimate
 * never varies, so the first call gives it. */
double timer_median_ms(TimerClock clock, TimedWork *work, void *context);

#ifdef __cplusplus
}
#endif

#endif
