/* A sleep may last longer than asked but never less, so upper bounds here are wide. */
#include "timer.h"

#include <criterion/criterion.h>
#include <unistd.h>

typedef struct {
    int sleep_ms[1 + TIMER_MAX_RUNS]; /* for each call */
    int calls;
} Sleeper;

static void sleep_next(void *context) {
    Sleeper *sleeper = context;
    cr_assert_leq(sleeper->calls, TIMER_MAX_RUNS);
    usleep(1000 * sleeper->sleep_ms[sleeper->calls++]);
}

Test(timer, the_wall_clock_counts_milliseconds) {
    Sleeper sleeper = {.sleep_ms = {20}};
    double ms = timer_once_ms(TIMER_WALL, sleep_next, &sleeper);
    cr_expect(ms >= 20 && ms < 2000, "%g ms", ms);
    cr_expect_eq(sleeper.calls, 1);
}

Test(timer, events_measure_no_more_than_the_wall_clock_around_them) {
    Sleeper sleeper = {.sleep_ms = {5}};
    double start = timer_now_ms();
    double ms = timer_once_ms(TIMER_EVENTS, sleep_next, &sleeper);
    cr_expect(ms >= 0 && ms <= timer_now_ms() - start + 1, "%g ms", ms);
    cr_expect_eq(sleeper.calls, 1);
}

Test(timer, the_median_ignores_the_warm_up_and_outliers) {
    Sleeper sleeper = {.sleep_ms = {200, 0, 10, 200, 10, 200, 0, 200, 10, 0}};
    double ms = timer_median_ms(TIMER_WALL, sleep_next, &sleeper);
    cr_expect(ms >= 10 && ms < 70, "%g ms; the mean is 70", ms);
}

Test(timer, quick_work_runs_often_and_slow_work_once) {
    Sleeper quick = {0}, slow = {.sleep_ms = {0, TIMER_BUDGET_MS}};
    timer_median_ms(TIMER_WALL, sleep_next, &quick);
    cr_expect_eq(quick.calls, 1 + TIMER_MAX_RUNS);
    cr_expect_geq(timer_median_ms(TIMER_WALL, sleep_next, &slow), TIMER_BUDGET_MS);
    cr_expect_eq(slow.calls, 2);
}
