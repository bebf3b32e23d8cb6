#include "peers.h"

#include "bench/scratch.cuh"

#include <cub/device/device_histogram.cuh>

void histogram_by_cub(const unsigned char *bytes, size_t n, unsigned *counts) {
    const int bins = 256;
    call_with_scratch([=](void *scratch, size_t &room) {
        return cub::DeviceHistogram::HistogramEven(scratch, room, bytes, counts, bins + 1, 0, bins,
                                                   (int)n);
    });
}
