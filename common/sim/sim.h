/** @file
 * How a grader watches and steers the simulator. A program needs none of this: it only calls the
 * CUDA runtime. On a GPU, absent.c stands in and these functions do nothing.
 */
#ifndef SIM_H
#define SIM_H

#include "base/trace.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Every counter. A request, a branch and an instruction belong to a warp; the rest count lanes. */
#define SIM_COUNTERS(X)                                                                            \
    X(global_load_requests)                                                                        \
    X(global_load_sectors)                                                                         \
    X(global_store_requests)                                                                       \
    X(global_store_sectors)                                                                        \
    X(shared_load_conflicts)                                                                       \
    X(shared_store_conflicts)                                                                      \
    X(global_load_bytes)                                                                           \
    X(global_store_bytes)                                                                          \
    X(shared_load_requests)                                                                        \
    X(shared_store_requests)                                                                       \
    X(shared_load_bytes)                                                                           \
    X(flops)                                                                                       \
    X(flop_instructions)                                                                           \
    X(atomics)                                                                                     \
    X(lock_attempts)                                                                               \
    X(barriers)                                                                                    \
    X(divergent_branches)

#define SIM_COUNTER_FIELD(name) uint64_t name;

typedef struct {
    SIM_COUNTERS(SIM_COUNTER_FIELD)
} SimCounts;

typedef struct {
    const char *kind;
    const char *file;
    int line;
    const char *summary; /**< what happened, as on the report's first line */
    const char *report;  /**< all of it, as it would be printed */
} SimFinding;

typedef struct {
    const char *kernel;
    unsigned grid[3], block[3];
    size_t dynamic_shared_bytes;
    uint64_t storing_blocks; /**< those that stored to global memory */
    bool uses_cub_or_thrust;
    SimCounts counts;
    Trace trace;                      /**< of the host's call */
    Place most_sectors, most_atomics; /**< line 0 if there are none */
} SimLaunch;

/** Any member may be NULL. What a callback is given lasts only for the call. */
typedef struct {
    void (*finding)(const SimFinding *finding); /**< in place of printing it */
    void (*launched)(const SimLaunch *launch);  /**< when a kernel has ended */
    void (*library_called)(const char *function);
    void (*assertion_failed)(const char *message, const char *file, int line);
} SimObserver;

void sim_observe(SimObserver observer);

/** Before the first launch: runs this `nvcc -G -ptx` output in place of the embedded PTX. */
void sim_use_unoptimised(const char *ptx_path);

/** Warp instructions that may pass with no block finishing before a kernel counts as endless. */
void sim_set_step_limit(uint64_t steps);

/** Gives a device allocation a name for reports. */
void sim_name_device(const void *allocation, const char *name);

/** Makes a host array known, so that copies are held to its bounds. It must never be freed. */
void sim_name_host(const void *array, size_t bytes, const char *name);

/** Lets an allocation of one byte stand for an empty array: it keeps its address, and has no bytes.
 */
void sim_mark_empty(const void *allocation);

/** Keeps an allocation's bytes, but counts them as never written. */
void sim_mark_unwritten(const void *allocation);

/** What kernels have done to one allocation, in lanes. */
typedef struct {
    uint64_t plain_stores;
    uint64_t atomics;        /**< of any kind, atomic loads and stores too */
    uint64_t atomic_changes; /**< those that changed it */
} SimWatch;

/** Adds to `*watch` from now on. The allocation then counts as data, so `volatile` does not excuse
 * a race on it. */
void sim_watch(const void *allocation, SimWatch *watch);

/** The number, within its block, of the thread that last stored to `address`; -1 if none did. */
int sim_last_writer(const void *address);

/** While on, all floating-point arithmetic in kernels and libraries gives NaN, so a result that is
 * still right was computed somewhere else. */
void sim_spoil_arithmetic(bool spoiled);

/** While on, a copy from the device to the host delivers NaNs. Returns how many copies have been
 * spoilt since the last call. */
uint64_t sim_spoil_downloads(bool spoiled);

/** How many allocations and copies have been asked for. */
uint64_t sim_fallible_calls(void);

/** Makes the call that brings that count to `number` fail; `told` learns which it was. */
void sim_fail_call(uint64_t number, void (*told)(const char *function, const char *file, int line));

/** A moment, for sim_report_leaks(). */
uint64_t sim_leak_mark(void);

/** Reports whatever was allocated since `mark` and is not yet freed. */
void sim_report_leaks(uint64_t mark);

/** For a function of NVIDIA's that the simulator lacks: reports it and ends the program. */
_Noreturn void sim_missing_function(const char *name);

#endif
