/* On a GPU nobody watches the host's accesses. */
#include "host/guards.h"

void guard_raise(void *pages, size_t bytes, bool allows_reads) {
    (void)pages;
    (void)bytes;
    (void)allows_reads;
}

void guards_lower(void) {}

bool guards_take_fault(const siginfo_t *info, void *context, size_t most_steps) {
    (void)info;
    (void)context;
    (void)most_steps;
    return false;
}
