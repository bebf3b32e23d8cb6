/** @file
 * What the time model knows of a GPU. `make calibrate` measures it and writes
 * common/cards/NAME.txt, which has a line for each figure.
 */
#ifndef SIM_CARD_H
#define SIM_CARD_H

/** Every figure, with its meaning. Cycles are a multiprocessor's, and GB/s are the whole card's. */
#define SIM_CARD_FIGURES(X)                                                                        \
    X(multiprocessors, "")                                                                         \
    X(clock_mhz, "")                                                                               \
    X(threads_per_sm, "resident at a time")                                                        \
    X(blocks_per_sm, "")                                                                           \
    X(registers_per_sm, "")                                                                        \
    X(shared_per_sm, "bytes")                                                                      \
    X(l2_bytes, "")                                                                                \
    X(fp32_cycles, "that a warp's instruction takes of its pipe")                                  \
    X(fp64_cycles, "")                                                                             \
    X(fp16_cycles, "")                                                                             \
    X(integer_cycles, "")                                                                          \
    X(special_cycles, "")                                                                          \
    X(shuffle_cycles, "")                                                                          \
    X(shared_atomic_cycles, "")                                                                    \
    X(tensor_flops_per_cycle, "on halves, by mma.sync")                                            \
    X(l1_lines_per_cycle, "that L1 looks up")                                                      \
    X(fp32_latency, "cycles until the result can be used")                                         \
    X(fp64_latency, "")                                                                            \
    X(special_latency, "")                                                                         \
    X(shuffle_latency, "")                                                                         \
    X(tensor_latency, "")                                                                          \
    X(branch_latency, "")                                                                          \
    X(barrier_latency, "")                                                                         \
    X(shared_latency, "")                                                                          \
    X(l1_latency, "")                                                                              \
    X(l2_latency, "")                                                                              \
    X(dram_latency, "")                                                                            \
    X(sm_read_bytes_per_cycle, "between one multiprocessor and L2")                                \
    X(sm_write_bytes_per_cycle, "")                                                                \
    X(l2_read_gbs, "in whole lines")                                                               \
    X(l2_write_gbs, "")                                                                            \
    X(l2_reads_per_ns, "of one word a line")                                                       \
    X(l2_writes_per_ns, "")                                                                        \
    X(l2_atomics_per_ns, "")                                                                       \
    X(dram_gbs, "reading in long runs")                                                            \
    X(dram_copy_gbs, "reading and writing as much")                                                \
    X(dram_reads_per_ns, "of one word, anywhere")                                                  \
    X(integer_atomic_ns, "between two on one address")                                             \
    X(float_atomic_ns, "")                                                                         \
    X(launch_us, "an empty kernel")                                                                \
    X(block_ns, "between the starts of two blocks")                                                \
    X(block_latency, "cycles from a block's end until the next runs in its place")                 \
    X(call_us, "that the host needs to ask for a launch")                                          \
    X(copy_us, "the shortest copy across the bus")                                                 \
    X(pinned_gbs, "across the bus")                                                                \
    X(pageable_gbs, "")

#define SIM_CARD_FIELD(name, meaning) double name;

enum { SIM_CARD_TEXT = 100 };

typedef struct {
    char name[SIM_CARD_TEXT];  /**< as in CARD=h100 */
    char title[SIM_CARD_TEXT]; /**< as its driver calls it */
    SIM_CARD_FIGURES(SIM_CARD_FIELD)
} SimCard;

/** The peaks of a roofline, in GFLOP/s. That of memory is `dram_gbs`. */
typedef struct {
    double fp32, fp64, tensor;
} SimPeaks;

static inline SimPeaks sim_peaks(const SimCard *card) {
    double cycles_per_ns = card->multiprocessors * card->clock_mhz / 1e3, flops_of_a_warp = 2 * 32;
    return (SimPeaks){cycles_per_ns * flops_of_a_warp / card->fp32_cycles,
                      cycles_per_ns * flops_of_a_warp / card->fp64_cycles,
                      cycles_per_ns * card->tensor_flops_per_cycle};
}

#endif
