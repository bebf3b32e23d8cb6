#include "../shared/declarations.h"
#include "workload.h"

#pragma weak count_bytes
#pragma weak count_host_bytes

static Counting counting(size_t n) {
    return (Counting){.n = n};
}

static HostCounting host_counting(size_t n) {
    return (HostCounting){.n = n};
}

WORKLOAD(counting, Counting, .reference = count);
WORKLOAD(host_counting, HostCounting, .reference = count_host);

#define SIZES .sizes = {1 << 20, 1 << 24, 1 << 28}, .simulator_size = 1 << 16, .largest = 1 << 30

static const Contest contests[] = {
    {"lab91-histogram", "lab91-device", "Counting n bytes", "n", SIZES, .measure = SHOW_BYTES,
     OF_WORKLOAD(counting), .steps = {{STEP(count_bytes, "device.cu", call_counting)}}},
    {"lab91-histogram", "lab91-host", "Counting n bytes across the bus", "n", SIZES,
     .measure = SHOW_BYTES, OF_WORKLOAD(host_counting),
     .steps = {{STEP(count_host_bytes, "host.cu", call_host_counting), .on_host = true}}},
};

CONTESTS(contests)
