#include "machine/services.h"

#include <stdbool.h>

static const DeviceLimits FIRST_LIMITS = {1024, 8 << 20, 8 << 20};
static DeviceLimits limits;
static uint64_t heap_bytes;

void services_reset(void) {
    limits = FIRST_LIMITS;
    heap_bytes = 0;
}

DeviceLimits *device_limits(void) {
    static bool is_set;
    if (!is_set)
        limits = FIRST_LIMITS;
    is_set = true;
    return &limits;
}

uint64_t *heap_in_use(void) {
    return &heap_bytes;
}

uint64_t *grid_workspace(void) {
    static uint64_t address;
    return &address;
}
