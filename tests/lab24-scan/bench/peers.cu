#include "peers.h"

#include "bench/scratch.cuh"

#include <cub/device/device_scan.cuh>

void scan_by_cub(const unsigned *in, unsigned *out, size_t n) {
    call_with_scratch([=](void *scratch, size_t &room) {
        return cub::DeviceScan::ExclusiveSum(scratch, room, in, out, (int)n);
    });
}
