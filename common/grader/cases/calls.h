/* Calls across the wire, in both directions, and the memory that they refer to. */
#ifndef CASES_CALLS_H
#define CASES_CALLS_H

#include "cases/session.h"

/* Starts the task's process unless it is running, and waits until it is ready for a call. */
void start_task(const char *unoptimised_ptx);
void stop_task(void);

/* Host memory at one address in both processes, which lasts until release_host_memory(). Each has
 * its own copy. It ends where a page that faults begins, so that an overrun is caught on its line.
 */
void *host_memory(size_t bytes);
void release_host_memory(void);
void task_read(void *to, const void *address, size_t bytes);
void task_write(void *address, const void *from, size_t bytes);

/* The call of the runtime's that was made to fail, if one was. */
typedef struct {
    char function[64];
    Trace trace;
    size_t printed_before;
} FailedCall;

extern FailedCall failed_call;

/* Makes the task's `number`th allocation or copy from now on fail; 0 for none. */
void fail_call(unsigned number);

/* Records a NOT_STARTED(), and ends the session. */
_Noreturn void meet_marker(const char *file, int line);

#endif
