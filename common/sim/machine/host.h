/* The memory of the program that calls the runtime. Under a grader that program is another process,
 * whose pointers mean nothing here, so none may be followed but through these functions. The typed
 * pointers among a call's own arguments have been through host_object() already. */
#ifndef SIM_HOST_H
#define SIM_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool host_is_remote(void);
void host_read(void *to, const void *address, size_t bytes);
void host_write(void *address, const void *from, size_t bytes);

/* For data that leave the device or reach it, which an observer may want to change. */
void host_upload(void *to, const void *address, size_t bytes);
void host_download(void *address, const void *from, size_t bytes);

/* Fresh pages at the same address in both processes, and their end. */
uint8_t *host_map(size_t bytes);
void host_forbid(void *address, size_t bytes);

/* Until the next call; see host/guards.h. */
void host_guard(void *pages, size_t bytes, bool allows_reads);

/* A copy of the small object or string at `address`, which lasts for the call and goes back if it
 * is changed. NULL if nothing can be read there. */
void *host_object(const void *address, size_t most_bytes);

/* The program's own address for what host_object() gave. */
const void *host_address_of(const void *object);

/* The call is over: hands back the objects that it changed, unless it was abandoned. */
void host_return_objects(bool is_abandoned);

#endif
