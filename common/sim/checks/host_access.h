/* What the host does to memory that the device is not done with, or never wrote. Between the
 * runtime's calls the pages of such memory are guarded, so that an access comes here first. */
#ifndef SIM_HOST_ACCESS_H
#define SIM_HOST_ACCESS_H

#include "checks/finding.h"
#include "host/guards.h"

/* The last thing that a call of the runtime does. */
void raise_guards(void);

void check_host_access(uint64_t address, uint64_t bytes, HostAccess access, const Trace *trace);

/* Warns if pending work still uses pinned memory that is about to be freed. */
void check_pinned_free(const Region *region);

/* Host memory is about to be written for the program, or to end. */
void forget_unwritten(uint64_t address, uint64_t bytes);

/* A copy has brought `bytes` from `offset` in `source` to the host. */
void note_download(uint64_t address, const Region *source, uint64_t offset, uint64_t bytes,
                   const Trace *trace);

#endif
