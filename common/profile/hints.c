/* What to try in a kernel. Each rule says what a change would leave of each resource's need, and
 * the time model says what the kernel would then take. */
#include "profile.h"

#include <string.h>

/* Less is not worth a student's time, and is within the model's error. */
static const double LEAST_SPEEDUP = 1.1;

/* A thread that runs fewer instructions has no work to give away. */
enum { FEW_INSTRUCTIONS = 64, USUAL_THREADS = 256 };

/* A warp waits for a load about as long as for so many other instructions. */
enum { LOAD_WEIGHT = 6 };

/* A rule that does not apply gives a hint without a title. It changes `needs`, which are in µs. */
typedef Hint Rule(const Kernel *kernel, double needs[SIM_RESOURCE_COUNT]);

static double count_of(const Kernel *kernel, const char *counter) {
    return real_field(kernel->launch, counter);
}

static void scale(double *needs, SimResource first, SimResource last, double factor) {
    for (SimResource resource = first; resource <= last; resource++)
        needs[resource] *= factor;
}

/* The line where `measure`, or without it the counter, is greatest. */
static Place worst_line(const Kernel *kernel, double measure(const json_t *), const char *counter) {
    Place worst = {0};
    double most = 0;
    size_t index = 0;
    json_t *line = NULL;
    json_array_foreach (json_object_get(kernel->launch, "lines"), index, line) {
        double amount = measure ? measure(line) : real_field(line, counter);
        if (amount > most) {
            most = amount;
            worst = (Place){text_field(line, "file"), number_field(line, "line")};
        }
    }
    return worst;
}

static double sectors_of(const Kernel *kernel) {
    return count_of(kernel, "global_load_sectors") + count_of(kernel, "global_store_sectors");
}

/* From the counters, which are those of the blocks that ran, to the whole launch. */
static double whole(const Kernel *kernel, double count) {
    return count * kernel->blocks / fmax(1, (double)kernel->estimate.blocks_run);
}

static Hint small_grid(const Kernel *kernel, double *needs) {
    const SimEstimate *estimate = &kernel->estimate;
    const SimCard *card = estimate->card;
    double threads = kernel->blocks * kernel->threads,
           room = card->multiprocessors * card->threads_per_sm * estimate->occupancy,
           work = whole(kernel, count_of(kernel, "thread_instructions")) / threads,
           more = fmin(room / threads, work / FEW_INSTRUCTIONS);
    if (more < 2)
        return (Hint){0};
    double spread = fmin(more, fmax(1, card->multiprocessors / kernel->blocks)) *
                    fmax(1, LANES / kernel->threads);
    needs[SIM_LATENCY] /= more;
    scale(needs, SIM_ISSUE, SIM_L1, 1 / fmin(more, spread));
    needs[SIM_L2] = fmin(
        needs[SIM_L2], fmax(needs[SIM_L2] / spread, estimate->l2_bytes / card->l2_read_gbs / 1e3));
    return (Hint){"Small Grid", .text = must_format(
                                    "The grid has %.0f thread%s, and the GPU's %.0f SMs could hold "
                                    "%.0f of them at once. Launch "
                                    "more blocks, and give each thread less of the work.",
                                    threads, threads == 1 ? "" : "s", card->multiprocessors, room)};
}

static Hint small_blocks(const Kernel *kernel, double *needs) {
    const SimEstimate *estimate = &kernel->estimate;
    double threads = kernel->threads;
    if (2 * threads > USUAL_THREADS ||
        kernel->blocks * threads < USUAL_THREADS * estimate->card->multiprocessors)
        return (Hint){0};
    double lanes_used = threads / (LANES * ceil(threads / LANES));
    needs[SIM_BLOCKS] *= threads / USUAL_THREADS;
    scale(needs, SIM_LATENCY, SIM_L1, lanes_used);
    needs[SIM_L2] *= lanes_used;
    if (strcmp(estimate->occupancy_limit, "blocks") == 0 && estimate->waves > 1)
        needs[SIM_LATENCY] *= estimate->occupancy;
    return (Hint){"Block Size", .text = must_format("A block has only %.0f thread%s. Blocks are "
                                                    "handed out one at a time, and an SM holds at "
                                                    "most %.0f. Try %d threads a block.",
                                                    threads, threads == 1 ? "" : "s",
                                                    estimate->card->blocks_per_sm, USUAL_THREADS)};
}

static Hint low_occupancy(const Kernel *kernel, double *needs) {
    const SimEstimate *estimate = &kernel->estimate;
    bool by_registers = strcmp(estimate->occupancy_limit, "registers") == 0;
    if (estimate->waves <= 1 ||
        !(by_registers || strcmp(estimate->occupancy_limit, "shared memory") == 0))
        return (Hint){0};
    needs[SIM_LATENCY] /= fmin(fmin(2, estimate->waves), 1 / estimate->occupancy);
    return (Hint){"Theoretical Occupancy",
                  .text = must_format(
                      "Occupancy is %.0f%%, %s, so few warps can hide each other's waits. The gain "
                      "is for half as "
                      "%s.",
                      100 * estimate->occupancy, occupancy_text(kernel),
                      by_registers
                          ? "many registers: keep fewer values at once, or set __launch_bounds__"
                          : "much shared memory: try smaller tiles")};
}

static Hint uncoalesced(const Kernel *kernel, double *needs) {
    double excess = 0, sectors = sectors_of(kernel);
    size_t index = 0;
    json_t *line = NULL;
    json_array_foreach (json_object_get(kernel->launch, "lines"), index, line)
        excess += excess_sectors(line);
    if (excess <= sectors / 4)
        return (Hint){0};
    double kept = 1 - excess / sectors, global = sectors / 4,
           shared = count_of(kernel, "shared_load_requests") +
                    count_of(kernel, "shared_store_requests") + bank_conflicts(kernel->launch);
    double useful_bytes = whole(kernel, sectors - excess) * SECTOR_BYTES;
    scale(needs, SIM_L1, SIM_L1, (shared + kept * global) / (shared + global));
    needs[SIM_L2] *= kept;
    needs[SIM_DRAM] = fmin(needs[SIM_DRAM], fmin(useful_bytes, kernel->estimate.dram_bytes) /
                                                kernel->estimate.card->dram_gbs / 1e3);
    return (Hint){
        "Uncoalesced Global Accesses",
        must_format("%.0f%% of the sectors that it moves are excessive. Let neighbouring "
                    "threads, along x, touch neighbouring addresses; where they cannot, pass "
                    "the data through shared memory.",
                    100 * (1 - kept)),
        .place = worst_line(kernel, excess_sectors, NULL)};
}

static Hint conflicts(const Kernel *kernel, double *needs) {
    if (bank_conflicts(kernel->launch) == 0)
        return (Hint){0};
    needs[SIM_L1] = fmax(0, needs[SIM_L1] - kernel->estimate.conflicts_us);
    return (Hint){
        "Shared Memory Bank Conflicts",
        "Threads of a warp ask one bank for different words, and are served in turn. Pad "
        "each row of the array by an element, or let neighbouring threads take neighbouring words.",
        .place = worst_line(kernel, bank_conflicts, NULL)};
}

static Hint local_memory(const Kernel *kernel, double *needs) {
    if (count_of(kernel, "local_bytes") == 0 || needs[SIM_L1] == 0)
        return (Hint){0};
    double kept = fmax(0, 1 - kernel->estimate.local_us / needs[SIM_L1]);
    scale(needs, SIM_L1, SIM_L2, kept);
    double requests = count_of(kernel, "local_load_bytes") / (LANES * sizeof(float));
    needs[SIM_LATENCY] *= fmax(kept, 1 - LOAD_WEIGHT * requests / count_of(kernel, "instructions"));
    return (Hint){
        "Local Memory Usage",
        must_format("Each thread keeps %.0f bytes in local memory: registers that spill, or "
                    "an array whose index the compiler cannot tell. Keep fewer values, or "
                    "unroll the loops over the array.",
                    count_of(kernel, "local_bytes")),
        .place = worst_line(kernel, NULL, "local_load_bytes")};
}

static Hint contended_atomics(const Kernel *kernel, double *needs) {
    double each = whole(kernel, count_of(kernel, "global_atomics")) / kernel->blocks;
    if (each < 2 || needs[SIM_ATOMICS] < needs[kernel->estimate.bound_by] / 2)
        return (Hint){0};
    needs[SIM_ATOMICS] /= each;
    needs[SIM_L2] = fmin(needs[SIM_L2], needs[SIM_DRAM]);
    return (Hint){
        "Contended Atomics",
        must_format("A block makes %.0f atomic updates of global memory, and those of one "
                    "address take turns. Combine them first, by shuffles or in shared memory, "
                    "and update each address once a block.",
                    each),
        .place = worst_line(kernel, NULL, "global_atomics")};
}

static Hint divergence(const Kernel *kernel, double *needs) {
    double active =
        count_of(kernel, "thread_instructions") / fmax(1, count_of(kernel, "instructions"));
    if (count_of(kernel, "divergent_branches") == 0 || active > 0.7 * fmin(LANES, kernel->threads))
        return (Hint){0};
    scale(needs, SIM_LATENCY, SIM_L1, active / fmin(LANES, kernel->threads));
    return (Hint){
        "Thread Divergence",
        must_format("On average %.1f of a warp's 32 threads are active. Arrange the work so "
                    "that neighbouring threads take the same branches, and loop as often.",
                    active),
        .place = worst_line(kernel, NULL, "divergent_branches")};
}

/* Half of the loads go, with their instructions and their waits. */
static void halve_loads(const Kernel *kernel, double *needs, double requests) {
    needs[SIM_ISSUE] *= 1 - fmin(0.5, requests / count_of(kernel, "instructions"));
    needs[SIM_LATENCY] /= 2;
    scale(needs, SIM_L1, SIM_L2, 0.5);
}

static Hint repeated_loads(const Kernel *kernel, double *needs) {
    double requests = count_of(kernel, "global_load_requests"),
           times = whole(kernel, count_of(kernel, "global_load_bytes")) /
                   fmax(1, kernel->estimate.dram_bytes);
    if (times < 4 || requests <= count_of(kernel, "shared_load_requests"))
        return (Hint){0};
    halve_loads(kernel, needs, requests);
    return (Hint){
        "Repeated Global Loads",
        must_format("Threads load %.0f times the bytes that DRAM has to move. Load a tile "
                    "once into shared memory, or keep values in registers and compute several "
                    "results from them. The gain is for half the loads.",
                    times),
        .place = worst_line(kernel, NULL, "global_load_bytes")};
}

static Hint repeated_shared_loads(const Kernel *kernel, double *needs) {
    double requests = count_of(kernel, "shared_load_requests"),
           operations = count_of(kernel, "flop_instructions");
    if (requests <= 4 * count_of(kernel, "shared_store_requests") || requests < operations / 2)
        return (Hint){0};
    halve_loads(kernel, needs, requests);
    return (Hint){
        "Repeated Shared Loads",
        "Nearly every operation loads from shared memory. Let each thread compute several "
        "results, so that a value in a register serves more than one. The gain is for half the "
        "loads.",
        .place = worst_line(kernel, NULL, "shared_load_requests")};
}

/* For a kernel with no fault that has a name: what would halve the need that bounds it. */
static Hint relieve_bound(const Kernel *kernel, double *needs) {
    static const char *const REMEDIES[SIM_RESOURCE_COUNT][2] = {
        [SIM_LAUNCH] = {"Too Little Work", "Give it a larger problem, or fuse it with the next "
                                           "kernel. The gain is for one launch in place of two."},
        [SIM_BLOCKS] = {"Short Blocks",
                        "Give each thread more elements. The gain is for half as many blocks."},
        [SIM_LATENCY] = {"Warp Stalls",
                         "Give each thread independent work: several loads before the first is "
                         "used, or several partial sums. The gain is for two at a time."},
        [SIM_ISSUE] = {"Instruction Count",
                       "Move index arithmetic out of loops, unroll them, and load 16 bytes at a "
                       "time. The gain is for half the instructions."},
        [SIM_FP32] = {"Float Arithmetic", "Only less arithmetic helps, or half2, or tensor cores "
                                          "for a product of matrices. The gain is for half of it."},
        [SIM_FP64] = {"FP64 Utilization",
                      "Use float where it is precise enough; a constant such as 0.5 without an f "
                      "makes an expression double. The gain is for half of the time in that pipe."},
        [SIM_INTEGER] = {"Integer Arithmetic",
                         "Avoid / and % by a variable, and use 32-bit indices where they reach. "
                         "The gain is for half of it."},
        [SIM_SPECIAL] = {"Special Functions", "Compute roots, reciprocals and conversions once, "
                                              "outside the loop. The gain is for half as many."},
        [SIM_TENSOR] =
            {"Tensor Cores",
             "Only fewer products help, or a narrower type. The gain is for half of their time."},
        [SIM_L1] = {"Loads and Stores", "Keep more in registers, and move 16 bytes at a time. The "
                                        "gain is for half as many wavefronts."},
        [SIM_L2] = {"L2 Traffic", "Use larger tiles, so that a block does more with what it loads. "
                                  "The gain is for half the traffic."},
        [SIM_DRAM] = {"DRAM Traffic",
                      "Only fewer bytes help: a narrower type, or fusing it with the kernel that "
                      "makes or uses its data. The gain is for half the bytes."},
        [SIM_ATOMICS] = {"Contended Atomics",
                         "Launch fewer blocks that each do more, or let them write their results "
                         "apart. The gain is for half as many atomics."},
    };
    SimResource bound = kernel->estimate.bound_by;
    needs[bound] /= 2;
    if (bound == SIM_DRAM)
        scale(needs, SIM_BLOCKS, SIM_L2, 0.5);
    if (bound == SIM_LATENCY || bound == SIM_BLOCKS) /* either remedy relieves both */
        needs[bound == SIM_BLOCKS ? SIM_LATENCY : SIM_BLOCKS] /= 2;
    return (Hint){REMEDIES[bound][0], REMEDIES[bound][1],
                  .place = bound > SIM_BLOCKS ? worst_line(kernel, NULL, "estimated_share")
                                              : (Place){0}};
}

void offer_hint(Hints *hints, Hint hint) {
    if (!hint.title || hint.speedup < LEAST_SPEEDUP)
        return;
    for (size_t i = 0; i < hints->count; i++)
        if (hint.speedup > hints->best[i].speedup) {
            Hint lesser = hints->best[i];
            hints->best[i] = hint;
            hint = lesser;
        }
    if (hints->count < MOST_HINTS)
        hints->best[hints->count++] = hint;
}

static Hint apply(Rule *rule, const Kernel *kernel) {
    double needs[SIM_RESOURCE_COUNT];
    memcpy(needs, kernel->estimate.needs_us, sizeof needs);
    Hint hint = rule(kernel, needs);
    hint.speedup = kernel->estimate.us / sim_what_if(&kernel->estimate, needs);
    return hint;
}

Hints kernel_hints(const Kernel *kernel) {
    static Rule *const RULES[] = {
        small_grid,   small_blocks,      low_occupancy, uncoalesced,    conflicts,
        local_memory, contended_atomics, divergence,    repeated_loads, repeated_shared_loads};
    Hints hints = {0};
    if (json_array_size(json_object_get(kernel->launch, "lines")) == 0) /* it is all a library's */
        return hints;
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        offer_hint(&hints, apply(RULES[i], kernel));
    if (hints.count == 0)
        hints.best[hints.count++] = apply(relieve_bound, kernel);
    return hints;
}
