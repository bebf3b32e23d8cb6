/* The words and figures that the summary and the page share. */
#include "profile.h"

#include <string.h>

ResourceWords words_for(SimResource resource) {
    static const ResourceWords WORDS[SIM_RESOURCE_COUNT] = {
        [SIM_LAUNCH] = {"Launch Overhead",
                        "starting and ending the kernel takes longer than its work"},
        [SIM_BLOCKS] = {"Block Launch Rate",
                        "blocks end sooner than the GPU can hand out new ones"},
        [SIM_LATENCY] = {"Latency",
                         "warps stall for results, and too few others are eligible to run"},
        [SIM_ISSUE] = {"Issue Slots", "the schedulers cannot start instructions any faster"},
        [SIM_FP32] = {"FMA Pipe", "the units for float arithmetic are the busiest"},
        [SIM_FP64] = {"FP64 Pipe", "the units for double arithmetic are the busiest"},
        [SIM_INTEGER] = {"ALU Pipe",
                         "the units for integers, comparisons and logic are the busiest"},
        [SIM_SPECIAL] = {"XU Pipe",
                         "the units for roots, reciprocals, sines and conversions are the busiest"},
        [SIM_TENSOR] = {"Tensor Pipe", "the tensor cores are the busiest"},
        [SIM_L1] = {"L1/TEX Cache",
                    "loads and stores queue for the unit that is both L1 and shared memory"},
        [SIM_L2] = {"L2 Cache", "the traffic between the multiprocessors and L2 is the limit"},
        [SIM_DRAM] = {"DRAM", "the device's memory cannot deliver any faster"},
        [SIM_ATOMICS] = {"Atomics", "atomics on one address must take turns"},
    };
    return WORDS[resource];
}

/* Three digits, which is more than an estimate is good for. */
static char *with_unit(double value, const char *const *units) {
    for (; value >= 999.5 && units[1]; units++)
        value /= 1000;
    return must_format(value >= 999.5 ? "%.0f %s" : "%.3g %s", value, *units);
}

char *time_text(double us) {
    return with_unit(us, (const char *[]){"µs", "ms", "s", NULL});
}

char *bytes_text(double bytes) {
    return with_unit(bytes, (const char *[]){"bytes", "kB", "MB", "GB", "TB", NULL});
}

static char *extent_text(const json_t *extent) {
    json_int_t x = json_integer_value(json_array_get(extent, 0)),
               y = json_integer_value(json_array_get(extent, 1)),
               z = json_integer_value(json_array_get(extent, 2));
    return z > 1   ? must_format("(%lld, %lld, %lld)", x, y, z)
           : y > 1 ? must_format("(%lld, %lld)", x, y)
                   : must_format("%lld", x);
}

char *shape_text(const Kernel *kernel) {
    return must_format("<<<%s, %s>>>", extent_text(json_object_get(kernel->launch, "grid")),
                       extent_text(json_object_get(kernel->launch, "block")));
}

char *speedup_text(double speedup) {
    double step = pow(10, floor(log10(speedup)) - 1); /* two digits */
    return must_format("%.*f×", speedup < 9.95, round(speedup / step) * step);
}

char *occupancy_text(const Kernel *kernel) {
    const SimEstimate *estimate = &kernel->estimate;
    const char *limit = estimate->occupancy_limit;
    char *cause =
        strcmp(limit, "registers") == 0
            ? must_format("registers, %d a thread", number_field(kernel->launch, "registers"))
        : strcmp(limit, "shared memory") == 0
            ? must_format("shared memory, %s a block", bytes_text((double)estimate->shared_bytes))
        : strcmp(limit, "blocks") == 0
            ? must_format("the %u blocks that an SM holds", estimate->blocks_per_sm)
            : "the warps that an SM holds";
    return must_format("%s%s",
                       estimate->occupancy < 1 ? must_format("limited by %s", cause)
                                               : "all the warps that an SM holds",
                       estimate->waves < 1 ? "; the grid is too small to reach that" : "");
}

/* Multiprocessors that have no block count as idle, as in Nsight Compute. */
double throughput(const Kernel *kernel, SimResource resource) {
    const SimEstimate *estimate = &kernel->estimate;
    double used = resource >= SIM_ISSUE && resource <= SIM_L1
                      ? fmin(1, kernel->blocks / estimate->card->multiprocessors)
                      : 1;
    return fmin(100, 100 * used * estimate->needs_us[resource] / estimate->us);
}

double compute_throughput(const Kernel *kernel) {
    double most = 0;
    for (SimResource resource = SIM_ISSUE; resource <= SIM_TENSOR; resource++)
        most = fmax(most, throughput(kernel, resource));
    return most;
}

double memory_throughput(const Kernel *kernel) {
    return fmax(throughput(kernel, SIM_L1),
                fmax(throughput(kernel, SIM_L2), throughput(kernel, SIM_DRAM)));
}

static double excess_of(const json_t *counts, const char *sectors, const char *bytes,
                        const char *requests) {
    double needed = fmax(real_field(counts, bytes) / SECTOR_BYTES, real_field(counts, requests));
    return fmax(0, real_field(counts, sectors) - needed);
}

double excess_sectors(const json_t *counts) {
    return excess_of(counts, "global_load_sectors", "global_load_bytes", "global_load_requests") +
           excess_of(counts, "global_store_sectors", "global_store_bytes", "global_store_requests");
}

double bank_conflicts(const json_t *counts) {
    return real_field(counts, "shared_load_conflicts") +
           real_field(counts, "shared_store_conflicts");
}
