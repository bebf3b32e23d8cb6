/** @file
 * How a grader watches and steers the simulator. A program needs none of this: it only calls the
 * CUDA runtime. On a GPU, absent.c stands in and these functions do nothing.
 */
#ifndef SIM_H
#define SIM_H

#include "base/trace.h"
#include "estimate.h"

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
    X(divergent_branches)                                                                          \
    X(branches)                                                                                    \
    X(instructions)                                                                                \
    X(thread_instructions)                                                                         \
    X(shared_atomics)                                                                              \
    X(global_atomics)                                                                              \
    X(constant_requests)                                                                           \
    X(constant_addresses)                                                                          \
    X(local_load_bytes)                                                                            \
    X(local_store_bytes)                                                                           \
    X(shuffles)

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
    unsigned registers, local_bytes; /**< of a thread, from ptxas; the bytes include its spills */
    uint64_t held_bytes;             /**< of all device memory, while it ran */
    uint64_t storing_blocks;         /**< those that stored to global memory */
    uint64_t steps;                  /**< warp instructions */
    uint64_t broadcast_stores;       /**< global requests in which a whole warp had one address */
    uint64_t accesses, most_in_a_block; /**< of global memory, by lane */
    uint64_t longest_walk; /**< the most bytes a lane that one warp loads, global and shared */
    bool uses_cub_or_thrust, reads_block_index, has_shared_memory;
    SimCounts counts;
    Trace trace;                      /**< of the host's call */
    Place most_sectors, most_atomics; /**< line 0 if there are none */
    const SimEstimate *estimate;      /**< NULL unless estimating is on */
} SimLaunch;

/** One thread's load or store, in or near an array of global or shared memory. */
typedef struct {
    uint64_t base, bytes; /**< of the array */
    int64_t offset;
    unsigned size;
    uint64_t block; /**< this and the thread count with x fastest */
    unsigned thread;
    bool stores, is_shared;
} SimAccess;

/** Any member may be NULL. What a callback is given lasts only for the call. */
typedef struct {
    void (*finding)(const SimFinding *finding); /**< in place of printing it */
    void (*launched)(const SimLaunch *launch);  /**< when a kernel has ended */
    void (*scheduled)(const SimSpan *span);     /**< while estimating; after `launched` */
    void (*accessed)(const SimAccess *access);  /**< which makes a launch far slower */
    void (*library_called)(const char *function);
    void (*assertion_failed)(const char *message, const char *file, int line);
    void (*printed)(const char *text, size_t length); /**< by kernels, in place of printing it */

    /** Data that cross the bus for a SimHost. The first returns the bytes to deliver, and the
     * second may change those that came. */
    const void *(*downloading)(const void *bytes, size_t count);
    void (*uploaded)(void *bytes, size_t count);
} SimObserver;

void sim_observe(SimObserver observer);

/** Before the first launch: runs this `nvcc -G -ptx` output in place of the embedded PTX. */
void sim_use_unoptimised(const char *ptx_path);

/** Warp instructions that may pass with no block finishing before a kernel counts as endless. */
void sim_set_step_limit(uint64_t steps);

/** How launches are run. All false is the usual way. */
typedef struct {
    bool reverses_blocks;          /**< they start from the last, and so do their warps */
    bool forbids_skipped_barriers; /**< no thread may end while others wait at one */
    bool
        supplies_barriers; /**< warps keep step in shared memory, as on a lucky GPU; still a race */
    bool idles;            /**< kernels and libraries do nothing */
    bool samples;          /**< only a few blocks run; see sim_vast_array() */
    uint64_t most_steps;   /**< in one launch, with two for a lane's atomic; 0 for no limit */
} SimSchedule;

void sim_set_schedule(SimSchedule schedule);

/** A device array of any length that takes no memory, and keeps no values. Only for samples. */
void *sim_vast_array(size_t bytes);

/** What the sampled blocks did in the vast arrays. */
typedef struct {
    bool has_reached_all; /**< each was touched in its second half */
    bool has_wrapped;     /**< a warp went from the middle back to the start */
    bool has_runaway;     /**< a block went on and on, in a grid as large as the arrays */
    bool is_unsure;       /**< too few blocks of some launch came to their end */
    double farthest;      /**< from 0 to 1 */
} SimSample;

/** Ends the sample, and starts the next. */
SimSample sim_take_sample(void);

enum { SIM_MAX_OBJECT_BYTES = 1 << 16 };

/** A program in another process, whose calls of the runtime are made here for it. A function that
 * finds it dead does not return, and sim_restart() must come next. */
typedef struct {
    const char *program; /**< its file, which names the lines of its traces */
    void (*read)(void *to, const void *address, size_t bytes);
    void (*write)(void *address, const void *from, size_t bytes);
    size_t (*peek)(void *to, const void *address, size_t most); /**< as much as is readable */
    void *(*map)(size_t bytes); /**< fresh pages, at one address in both processes */
    void (*forbid)(void *address, size_t bytes);
    void (*guard)(void *pages, size_t bytes, bool allows_reads); /**< see host/guards.h */
} SimHost;

/** Lets go of what kernels have printed. */
void sim_flush_output(void);

/** A fresh device for such a program. */
void sim_restart(void);

/** Around each of its calls. Between the two, every typed pointer among the arguments is to be
 * passed through sim_host_object(), with at most SIM_MAX_OBJECT_BYTES. */
void sim_call_begins(const SimHost *host, const Trace *trace);
void *sim_host_object(const void *address, size_t most_bytes);
void sim_call_ends(void);

/** It has crashed at this address, which is a finding if that is the device's or was freed. */
void sim_host_faulted(const void *address, const Trace *trace);

/** While estimates are sampled: fills a fresh allocation, from `array` to its end, by repeating
 * `period` bytes. That takes no time on the timeline, and little memory. */
void sim_repeat_values(void *array, const void *values, size_t period);

/** After a finding: stops in the guilty thread. False unless a kernel is running under gdb. */
bool sim_stop_in_kernel(void);

/** Gives a device allocation a name for reports. */
void sim_name_device(const void *allocation, const char *name);

/** Makes a host array known, so that copies are held to its bounds. It must never be freed. */
void sim_name_host(const void *array, size_t bytes, const char *name);

/** A function returns these pinned bytes to its caller: reports pending work that still uses them.
 */
void sim_hand_back(const void *array, size_t bytes);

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
