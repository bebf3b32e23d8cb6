/* Pages that fault when the host touches them, so that the simulator can look at the access before
 * it goes ahead. They are lowered when a call of the runtime begins, and raised when it ends. */
#ifndef SIM_GUARDS_H
#define SIM_GUARDS_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    HOST_READS,
    HOST_MOVES, /* reads, perhaps only to copy */
    HOST_WRITES,
    HOST_FREES,
} HostAccess;

void guard_raise(void *pages, size_t bytes, bool allows_reads);
void guards_lower(void);

/* For a handler of SIGSEGV, outside the runtime: true if the access may now be tried again. To keep
 * a guard up past an access is slow, so a process does that only `most_steps` times. */
bool guards_take_fault(const siginfo_t *info, void *context, size_t most_steps);

/* Before an access that would not fault, though it may meet a guard: one by the system. */
void guards_announce(const void *address, size_t bytes, HostAccess access);

#endif
