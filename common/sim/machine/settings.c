#include "machine/settings.h"

#include "base/alloc.h"
#include "machine/lanes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>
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

static bool is_chosen(const char *name) {
    const char *text = getenv(name);
    if (!text || !text[0] || strcmp(text, "no") == 0)
        return false;
    if (strcmp(text, "yes") != 0) {
        fprintf(stderr, "error: %s must be yes or no, not '%s'\n", name, text);
        _exit(EXIT_FAILURE);
    }
    return true;
}

Settings *settings(void) {
    static Settings current;
    if (current.memory_limit == 0) {
        current.memory_limit = number_from_environment("SIM_MEMORY_MB", 1024) << 20;
        current.step_limit = number_from_environment("SIM_STEP_LIMIT", 200000000);
        const char *profile = getenv("SIM_PROFILE");
        current.profile_path = profile && profile[0] ? profile : NULL;
        const char *sample = getenv("SIM_SAMPLE");
        current.may_ask_for_sample = sample && strcmp(sample, "if-needed") == 0;
        current.estimating = !current.may_ask_for_sample && is_chosen("SIM_SAMPLE")
                                 ? SIM_ESTIMATES_SAMPLED
                             : current.profile_path ? SIM_ESTIMATES_ON
                                                    : SIM_ESTIMATES_OFF;
    }
    return &current;
}

void ask_for_sample(void) {
    _exit(EX_TEMPFAIL);
}

/* A multiprocessor has four parts, each with whole warps, and hands out registers by eights. */
unsigned threads_per_multiprocessor(unsigned registers) {
    enum { PARTS = 4, REGISTER_UNIT = 8 };
    size_t of_a_warp = WARP_SIZE * round_up(registers ? registers : 1, REGISTER_UNIT);
    size_t threads = REGISTERS_PER_MULTIPROCESSOR / PARTS / of_a_warp * PARTS * WARP_SIZE;
    return threads < THREADS_PER_MULTIPROCESSOR ? (unsigned)threads : THREADS_PER_MULTIPROCESSOR;
}

unsigned blocks_per_multiprocessor(unsigned threads, unsigned registers, uint64_t shared_bytes) {
    enum { SHARED_UNIT = 128 };
    uint64_t by_threads =
        threads_per_multiprocessor(registers) / round_up(threads ? threads : 1, WARP_SIZE);
    uint64_t by_shared =
        SHARED_PER_MULTIPROCESSOR / round_up(shared_bytes + RESERVED_SHARED_BYTES, SHARED_UNIT);
    uint64_t fewer = by_threads < by_shared ? by_threads : by_shared;
    return fewer < BLOCKS_PER_MULTIPROCESSOR ? (unsigned)fewer : BLOCKS_PER_MULTIPROCESSOR;
}
