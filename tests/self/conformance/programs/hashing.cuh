/* Operands that are the same on every machine, and a short name for many results. */
#ifndef HASHING_CUH
#define HASHING_CUH

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t mixed(uint64_t state, uint64_t word) {
    state = (state + word + 1) * 0x9E3779B97F4A7C15U;
    return state ^ state >> 32;
}

static uint64_t draws;

static inline void restart_draws(void) {
    draws = 0;
}

static inline uint64_t below(uint64_t limit) {
    return mixed(mixed(0, draws++), 0) % limit;
}

static inline uint32_t hash_of(const void *results, size_t bytes) {
    uint64_t hash = 0, word = 0;
    for (size_t done = 0; done < bytes; done += sizeof word) {
        memcpy(&word, (const char *)results + done, sizeof word);
        hash = mixed(hash, word);
    }
    return (uint32_t)hash;
}

#endif
