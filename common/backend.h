/** @file
 * What runs the kernels: a GPU or the simulator. The simulator counts what kernels do and does
 * not model time, so a program shows counts there and times on a GPU.
 */
#ifndef BACKEND_H
#define BACKEND_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The lessons that counts_print() can show; combine them with `|`. */
typedef enum {
    COUNTS_COALESCING = 1, /**< sectors per global request */
    COUNTS_BANKS = 2,      /**< shared-memory bank conflicts */
    COUNTS_TRAFFIC = 4,    /**< bytes loaded per flop */
    COUNTS_ATOMICS = 8,    /**< atomics, lock attempts and barriers */
    COUNTS_TRANSFERS = 16, /**< bytes across the bus, allocations and library calls */
} CountsTopic;

bool backend_is_simulator(void);

/** Starts counting afresh. Does nothing on a GPU. */
void counts_reset(void);

/** Prints, indented, what ran since counts_reset(), with the worst source line of each topic.
 * Prints nothing on a GPU. */
void counts_print(unsigned topics);

/** Totals since counts_reset(), for a program's own tables. All zero on a GPU. */
typedef struct {
    unsigned long long atomics;        /**< by lane */
    unsigned long long lock_attempts;  /**< compare-and-swaps and exchanges that test a lock */
    unsigned long long sectors;        /**< global loads and stores, 32 bytes each */
    unsigned long long global_atomics; /**< the atomics that are not in shared memory */
    unsigned long long load_bytes;     /**< that threads ask of global memory */
    double active_lanes;               /**< of a warp's 32, in the mean instruction */
} CountsSummary;

CountsSummary counts_summary(void);

#ifdef __cplusplus
}
#endif

#endif
