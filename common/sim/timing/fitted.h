/* The figures that no microbenchmark gives. They are the same for all cards, and were chosen to
 * suit the set `fit` of tests/self/timing/ alone. */
#ifndef SIM_FITTED_H
#define SIM_FITTED_H

/* Of a loop's branch latency, what a branch costs that is taken, and one that is not. */
static const double JUMP_COST = 0.8, FALL_COST = 0.5;

/* The share of a thread's registers that may be waiting for loads. */
static const double LOADING_REGISTERS = 0.5;

/* How often a spilled register is stored and loaded in the kernel's longest stretch. */
static const double SPILL_ROUNDS = 2;

/* Of two things that could overlap, this much of the shorter does not: a warp's chains with its
 * other instructions, and its own time with its wait for a pipe. */
static const double IN_ORDER_LOSS = 0.3, QUEUE_LOSS = 0.15;

/* No pipe is kept quite full, and L2 is slower when multiprocessors read different lines. */
static const double PIPE_SLACK = 1.05, L2_READ_SLACK = 1.25;

/* L1's measured latency is that of a lone chain, with the instructions that it needs. */
static const double L1_HIT_COST = 0.7;

/* Latencies beyond L1 spread over this share of their mean. A few trips to DRAM meet a refresh, and
 * all take longer the busier it is, most of all if it must turn between reading and writing. */
static const double LATENCY_SPREAD = 0.45, REFRESH_CHANCE = 0.02, REFRESH_DELAY = 0.6;
static const double CROWDING_DELAY = 0.7, WRITE_CROWDING = 1.6;

/* The share of L2 that is there for lines that all read, which both of its halves keep; for those
 * that one multiprocessor uses; and for those that were written. */
static const double COMMON_L2 = 0.42, PRIVATE_L2 = 0.6, DIRTY_L2 = 0.32;

/* A line is gone from L2 when this share of its size has come in since it was used. */
static const double RECENT_L2 = 0.7;

/* Trips to L2 between the successes of a compare-and-swap, and more if a lock is handed on. */
static const double SWAP_TRIPS = 2, LOCK_TRIPS = 5.3;

/* A block's turnover and a lone launch, over those of empty kernels in a row. */
static const double TURNOVER_COST = 1.2, LONE_LAUNCH_COST = 1.4;

/* Cycles between the starts of a block's warps, and by which stores may lag before a warp stalls.
 */
static const double WARP_START_CYCLES = 4, STORE_LAG_CYCLES = 1000;

/* A kernel's arguments and first instructions come from DRAM: so many trips. */
static const double ARGUMENT_TRIPS = 0.5, TRIPS_PER_INSTRUCTION = 0.008, COLD_INSTRUCTIONS = 1000;

#endif
