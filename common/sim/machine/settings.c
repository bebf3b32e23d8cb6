#include "machine/settings.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint64_t number_from_environment(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    if (!text || !text[0])
        return otherwise;
    uint64_t value = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || value == 0 || value >> 43) {
        fprintf(stderr, "error: %s must be a positive whole number, not '%s'\n", name, text);
        _exit(EXIT_FAILURE);
    }
    return value;
}

Settings *settings(void) {
    static Settings current;
    if (current.memory_limit == 0) {
        current.memory_limit = number_from_environment("SIM_MEMORY_MB", 1024) << 20;
        current.step_limit = number_from_environment("SIM_STEP_LIMIT", 200000000);
        const char *profile = getenv("SIM_PROFILE");
        current.profile_path = profile && profile[0] ? profile : NULL;
    }
    return &current;
}

unsigned blocks_per_multiprocessor(unsigned threads, uint64_t shared_bytes) {
    uint64_t by_threads = THREADS_PER_MULTIPROCESSOR / round_up(threads ? threads : 1, 32);
    uint64_t by_shared = SHARED_PER_MULTIPROCESSOR / (shared_bytes + RESERVED_SHARED_BYTES);
    uint64_t fewer = by_threads < by_shared ? by_threads : by_shared;
    return fewer < BLOCKS_PER_MULTIPROCESSOR ? (unsigned)fewer : BLOCKS_PER_MULTIPROCESSOR;
}
