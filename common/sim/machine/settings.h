/* The simulated card, whose multiprocessors have an A100's limits, and what a user or a grader may
 * change. */
#ifndef SIM_SETTINGS_H
#define SIM_SETTINGS_H

#include "estimate.h"
#include "sim.h"

#include <math.h>

enum {
    THREADS_PER_MULTIPROCESSOR = 2048,
    BLOCKS_PER_MULTIPROCESSOR = 32,
    SHARED_PER_MULTIPROCESSOR = 164 * 1024,
    REGISTERS_PER_MULTIPROCESSOR = 64 * 1024,
    MAX_BLOCK_THREADS = 1024,
    MAX_BLOCK_DEPTH = 64,
    MAX_GRID_HEIGHT = 65535,
    DEFAULT_SHARED_BYTES = 48 * 1024,
    MAX_SHARED_BYTES = 163 * 1024,
    RESERVED_SHARED_BYTES = 1024,
};

typedef struct {
    uint64_t memory_limit;    /* bytes; SIM_MEMORY_MB in the environment */
    uint64_t step_limit;      /* SIM_STEP_LIMIT */
    const char *profile_path; /* SIM_PROFILE, or NULL */
    bool spoils_arithmetic, spoils_downloads;
    uint64_t spoilt_downloads;
    SimObserver observer;
    SimSchedule schedule;
    SimEstimating estimating;
    bool may_ask_for_sample; /* SIM_SAMPLE=if-needed */
    bool has_remote_host;
    const SimHost *host; /* while a call of another process's is served */
} Settings;

Settings *settings(void);

/* Large launches run only in part, so values mean nothing and no race is looked for. */
static inline bool only_estimates(void) {
    return settings()->estimating == SIM_ESTIMATES_SAMPLED;
}

/* Ends a run that is too large, with the status on which `make profile` starts it again sampled. */
_Noreturn void ask_for_sample(void);

/* As many as the card that times are estimated for, so that a grid which is sized to fill the GPU
 * fills that card. */
static inline unsigned multiprocessor_count(void) {
    return (unsigned)ceil(sim_card()->multiprocessors);
}

/* How many threads that need so many registers each, and how many blocks, one multiprocessor holds
 * at a time. */
unsigned threads_per_multiprocessor(unsigned registers);
unsigned blocks_per_multiprocessor(unsigned threads, unsigned registers, uint64_t shared_bytes);

#endif
