/* The exclusive scan. The results must be exact. */
#include "../shared/scanning.h"
#include "peers.h"
#include "workload.h"

#pragma weak scan_any
#pragma weak scan_fast
#pragma weak scan_by_cub

static Scanning values(size_t n) {
    return (Scanning){.n = n};
}

WORKLOAD(values, Scanning, .reference = scan);

static const Contest contests[] = {
    {"lab24-scan", "lab24-scan", "The exclusive scan of n unsigned values", "n",
     .sizes = {1 << 22, 1 << 24, 1 << 26, 1 << 28}, .simulator_size = 1 << 16, .largest = 1 << 30,
     .measure = SHOW_BYTES, OF_WORKLOAD(values),
     .steps = {{STEP(scan_any, "any.cu", call_values)},
               {STEP(scan_fast, "fast.cu", call_values)},
               {LIBRARY("cub::DeviceScan", scan_by_cub, call_values)}}},
};

CONTESTS(contests)
