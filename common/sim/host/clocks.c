/* The host's clocks, when the simulator is linked into the program: it warns of a stopwatch that is
 * stopped while a kernel is pending. Each is weak, since a program may use its name. */
#include "runtime/runtime.h"

#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
__attribute__((weak)) int clock_gettime(clockid_t which, struct timespec *now) {
    note_clock_reading();
    return (int)syscall(SYS_clock_gettime, which, now);
}

__attribute__((weak)) int gettimeofday(struct timeval *now, void *zone) {
    note_clock_reading();
    return (int)syscall(SYS_gettimeofday, now, zone);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

__attribute__((weak)) clock_t clock(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (1000000000 / CLOCKS_PER_SEC);
}
