/* Counting random bytes, and bytes that are all equal. The results must be exact. */
#include "../shared/counting.h"
#include "peers.h"
#include "workload.h"

#pragma weak histogram_global
#pragma weak histogram_private
#pragma weak histogram_fast
#pragma weak histogram_by_cub

static Counting varied(size_t n) {
    return (Counting){.n = n};
}

static Counting equal(size_t n) {
    return (Counting){.n = n, ALL_EQUAL};
}

WORKLOAD(varied, Counting, .reference = count);
WORKLOAD(equal, Counting, .fill = fill_bytes, .reference = count);

#define COUNTED_BY(caller)                                                                         \
    .sizes = {1 << 24, 1 << 26, 1 << 28}, .simulator_size = 1 << 18, .largest = 1 << 30,           \
    .measure = SHOW_BYTES,                                                                         \
    .steps = {{STEP(histogram_global, "global.cu", caller)},                                       \
              {STEP(histogram_private, "private.cu", caller)},                                     \
              {STEP(histogram_fast, "fast.cu", caller)},                                           \
              {LIBRARY("cub::DeviceHistogram", histogram_by_cub, caller)}}

static const Contest contests[] = {
    {"lab22-histogram", "lab22-random", "Counting n random bytes", "n", OF_WORKLOAD(varied),
     COUNTED_BY(call_varied)},
    {"lab22-histogram", "lab22-equal", "Counting n equal bytes", "n", OF_WORKLOAD(equal),
     COUNTED_BY(call_equal)},
};

CONTESTS(contests)
