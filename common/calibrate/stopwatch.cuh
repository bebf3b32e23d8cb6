/* What the microbenchmarks share. Each runs for far longer than a launch takes. */
#ifndef STOPWATCH_CUH
#define STOPWATCH_CUH

#include "cuda_check.h"
#include "sim/card.h"
#include "timer.h"

enum { WARP = 32, BLOCK = 256, LARGEST_BLOCK = 1024, LINE_BYTES = 128 };

template <typename Work> static double median_us(Work work, TimerClock clock = TIMER_EVENTS) {
    TimedWork *call = [](void *context) {
        (*(Work *)context)();
        CUDA_CHECK_LAUNCH();
    };
    return 1e3 * timer_median_ms(clock, call, &work);
}

template <typename Work> static double median_cycles(const SimCard *card, Work work) {
    return median_us(work) * card->clock_mhz;
}

/* The blocks of BLOCK threads that fill the card once. */
static int full_grid(const SimCard *card) {
    return (int)(card->multiprocessors * card->threads_per_sm) / BLOCK;
}

#endif
