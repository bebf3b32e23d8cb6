#include "timer.h"

#include "backend.h"
#include "cuda_check.h"

#include <stdlib.h>
#include <time.h>

double timer_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double wall_ms(TimedWork *work, void *context) {
    CUDA_CHECK(cudaDeviceSynchronize()); /* earlier work must not count */
    double start = timer_now_ms(), estimated_start = backend_estimate_ms();
    work(context);
    CUDA_CHECK(cudaDeviceSynchronize());
    double estimate = backend_estimate_ms() - estimated_start;
    return estimate > 0 ? estimate : timer_now_ms() - start;
}

/* The device stamps an event when its stream gets there, however far ahead the host has run. */
static double events_ms(TimedWork *work, void *context) {
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    CUDA_CHECK(cudaEventRecord(start, 0));
    work(context);
    CUDA_CHECK(cudaEventRecord(stop, 0));
    CUDA_CHECK(cudaEventSynchronize(stop));

    float elapsed;
    CUDA_CHECK(cudaEventElapsedTime(&elapsed, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return elapsed;
}

double timer_once_ms(TimerClock clock, TimedWork *work, void *context) {
    return clock == TIMER_WALL ? wall_ms(work, context) : events_ms(work, context);
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double timer_median_ms(TimerClock clock, TimedWork *work, void *context) {
    double estimated_start = backend_estimate_ms();
    double first = timer_once_ms(clock, work, context); /* on a GPU, the warm-up */
    if (backend_estimate_ms() > estimated_start)
        return first;

    double times[TIMER_MAX_RUNS], spent = 0;
    size_t runs = 0;
    while (runs < TIMER_MAX_RUNS && spent < TIMER_BUDGET_MS) {
        times[runs] = timer_once_ms(clock, work, context);
        spent += times[runs++];
    }
    qsort(times, runs, sizeof *times, compare_times);
    return (times[(runs - 1) / 2] + times[runs / 2]) / 2;
}
