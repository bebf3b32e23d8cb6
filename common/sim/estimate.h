/** @file
 * How long a real card would take: estimates, which must always be shown as such. They depend on
 * the program and the card's file alone. See handouts/guide/estimates.md.
 *
 * Estimating is off until something may read the result: PROFILE, an event that keeps time,
 * backend_estimate_ms() or sim_set_estimating(). SimLaunch.estimate is NULL while it is off.
 */
#ifndef SIM_ESTIMATE_H
#define SIM_ESTIMATE_H

#include "base/place.h"
#include "card.h"

#include <math.h>

/** What a kernel may be bound by, each with its name in a profile. */
#define SIM_RESOURCES(X)                                                                           \
    X(LAUNCH, "launch")   /* starting and ending any kernel */                                     \
    X(BLOCKS, "blocks")   /* handing out blocks, one at a time */                                  \
    X(LATENCY, "latency") /* warps wait for results, and too few others are there to run */        \
    X(ISSUE, "issue")     /* the schedulers' slots, one for each instruction of any kind */        \
    X(FP32, "fp32")       /* the FMA pipe: floats, halves and integer products */                  \
    X(FP64, "fp64")                                                                                \
    X(INTEGER, "integer") /* the ALU pipe: also comparisons and logic */                           \
    X(SPECIAL, "special") /* the XU pipe: roots, sines, reciprocals and conversions */             \
    X(TENSOR, "tensor")                                                                            \
    X(L1, "l1") /* wavefronts of L1 and shared memory, which are one unit */                       \
    X(L2, "l2")                                                                                    \
    X(DRAM, "dram")                                                                                \
    X(ATOMICS, "atomics") /* on the busiest address of global memory */

#define SIM_RESOURCE_CONSTANT(constant, name) SIM_##constant,
#define SIM_RESOURCE_NAME(constant, name) name,

typedef enum { SIM_RESOURCES(SIM_RESOURCE_CONSTANT) SIM_RESOURCE_COUNT } SimResource;

static inline const char *sim_resource_name(SimResource resource) {
    static const char *const NAMES[] = {SIM_RESOURCES(SIM_RESOURCE_NAME)};
    return NAMES[resource];
}

typedef struct {
    Place place;
    double share; /**< of the kernel's time; the lines add up to 1, or less by NVIDIA's own code */
} SimLineCost;

typedef struct {
    const SimCard *card;
    double us;
    SimResource bound_by; /**< the busiest unit if it is 60% busy, else latency or the launch */

    /** The time that the launch would take if nothing but this resource counted. For those of a
     * multiprocessor it is the busiest one's. Over `us`, it is Nsight Compute's "% of peak". */
    double needs_us[SIM_RESOURCE_COUNT];
    double conflicts_us,
        local_us; /**< the parts of L1's need due to bank conflicts, local memory */

    double occupancy;            /**< theoretical: resident warps over the most, from 0 to 1 */
    double achieved_occupancy;   /**< less if the grid is too small to fill the card */
    const char *occupancy_limit; /**< "warps", "registers", "shared memory" or "blocks" */
    unsigned blocks_per_sm;
    uint64_t shared_bytes; /**< of a block, static and dynamic */
    double waves;          /**< the grid's blocks over those that the card holds at once */

    /** Of the whole launch, even if only a sample ran. `flops` includes the other two. */
    double dram_bytes, l2_bytes, flops, fp64_flops, tensor_flops;

    /** If `is_sampled`, only `blocks_run` blocks ran: the launch's results are incomplete, and its
     * counters are those of the sample. */
    bool is_sampled;
    uint64_t blocks_run;
    bool is_lower_bound; /**< a block had to be stopped, and how far it had come is unknown */

    const SimLineCost *lines; /**< the costliest first */
    size_t line_count;
} SimEstimate;

/** The time if the resources' needs were these: copy `needs_us`, and change some. */
static inline double sim_what_if(const SimEstimate *estimate,
                                 const double needs_us[SIM_RESOURCE_COUNT]) {
    double before = 0, after = 0;
    for (int i = SIM_LAUNCH + 1; i < SIM_RESOURCE_COUNT; i++) {
        double was = estimate->needs_us[i] * estimate->needs_us[i], is = needs_us[i] * needs_us[i];
        before += was * was;
        after += is * is;
    }
    double running_us = estimate->us - estimate->needs_us[SIM_LAUNCH];
    return needs_us[SIM_LAUNCH] + (before > 0 ? running_us * sqrt(sqrt(after / before)) : 0);
}

typedef enum {
    SIM_SPAN_KERNEL,
    SIM_SPAN_UPLOAD,
    SIM_SPAN_DOWNLOAD,
    SIM_SPAN_DEVICE_COPY,
    SIM_SPAN_FILL,
    SIM_SPAN_LIBRARY, /**< rough: by its arrays, its flops at the peak, and its serial steps */
} SimSpanKind;

/** A piece of work on the timeline, which starts when estimating does. The host's own code takes no
 * time there. */
typedef struct {
    SimSpanKind kind;
    const char *name; /**< of the kernel or the function */
    unsigned stream;  /**< 0 is the default one; the others count up as they are created */
    double start_us, end_us;
    double bytes; /**< copied or filled, or a kernel's traffic with DRAM */
    bool is_from_graph;
    uint64_t unordered; /**< bit i: nothing orders it after the span that came i + 1 before it */
} SimSpan;

typedef enum {
    SIM_ESTIMATES_OFF,
    SIM_ESTIMATES_ON,
    /** For sizes that would take too long: a large launch runs a sample of its blocks, and is
     * estimated whole. Results are then wrong and races are not looked for. Fresh device memory
     * holds zeros and costs nothing until it is touched, up to 64 GB. Choose this before
     * allocating. SIM_SAMPLE=yes in the environment does the same. */
    SIM_ESTIMATES_SAMPLED,
} SimEstimating;

void sim_set_estimating(SimEstimating estimating);

/** The card in use: at first that which SIM_CARD in the environment names, or the h100. An unknown
 * name ends the program with a list of the known ones. NULL on a GPU. */
const SimCard *sim_card(void);
void sim_use_card(const char *name);

/** When all the work that was asked for so far will have ended, on the timeline. */
double sim_timeline_us(void);

#endif
