/** @file
 * What runs the kernels: a GPU or the simulator. The simulator counts what kernels do, and
 * estimates the time that they would take on a real card.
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

/** On the simulator, an estimate of when all the work asked for so far would be over, counted from
 * the first call. The host's own code takes no time by this clock. 0 on a GPU. */
double backend_estimate_ms(void);

/** The card that estimates are for, which CARD chooses. NULL on a GPU. */
const char *backend_card(void);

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
