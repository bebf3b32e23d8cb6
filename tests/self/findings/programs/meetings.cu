/* Numbered barriers, masks, tiles of several warps, and asynchronous copies. */
#include "scenarios.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

#define PTX(text) asm volatile(text ::: "memory")

KERNEL(unaligned_in_two_branches, 2, 64) {
    __shared__ int box[32];
    if (ME % 2) {
        box[ME / 2] = ME;
        PTX("barrier.sync 3; // odd");
    } else {
        PTX("barrier.cta.sync 3; // even");
        assert(box[31 - ME / 2] == 63 - ME);
    }
}

KERNEL(two_numbers, 1, 64) {
    asm volatile("barrier.sync %0;" ::"r"(ME / 32)); // two_numbers: barrier-divergence
}

KERNEL(halves_meet_apart, 2, 128) {
    __shared__ int ring[128];
    ring[ME] = ME;
    asm volatile("bar.sync %0, 64;" ::"r"(1 + ME / 64) : "memory");
    assert(ring[ME ^ 32] == (ME ^ 32));
}

KERNEL(across_the_halves, 1, 128) {
    __shared__ int ring[128];
    ring[ME] = 0;
    __syncthreads();
    ring[ME] = ME;
    asm volatile("bar.sync %0, 64;" ::"r"(1 + ME / 64) : "memory");
    cell[ME] = ring[ME ^ 64]; // across_the_halves: shared-race
}

KERNEL(producer_and_consumer, 2, 96) {
    __shared__ int box[32];
    for (int round = 0; round < 100 && ME < 64; round++) {
        if (ME < 32) {
            box[ME] = round + ME;
            PTX("bar.arrive 1, 64;");
            PTX("bar.sync 2, 64;");
        } else {
            PTX("bar.sync 1, 64;");
            assert(box[63 - ME] == round + 63 - ME);
            PTX("bar.arrive 2, 64;");
        }
    }
    __syncthreads();
}

KERNEL(arriving_is_no_wait, 1, 64) {
    if (ME < 32) {
        cell[ME] = 1;
        PTX("bar.sync 1, 64;");
    } else {
        PTX("bar.arrive 1, 64;");
        fresh[ME] = cell[ME - 32]; // arriving_is_no_wait: global-race
    }
}

KERNEL(votes_of_each_half, 1, 128) {
    int count;
    asm volatile("{ .reg .pred p; setp.lt.s32 p, %2, 70; bar.red.popc.u32 %0, %1, 64, !p; }"
                 : "=r"(count)
                 : "r"(1 + ME / 64), "r"(ME));
    assert(count == (ME < 64 ? 0 : 58));
}

KERNEL(whole_count_after_an_exit, 1, 96) {
    if (ME < 64)
        PTX("bar.sync 1, 96;"); // whole_count_after_an_exit: deadlock
}

KERNEL(masks_overlap, 1, 32) {
    cell[ME] = __any_sync(ME < 8 ? 0xFFFF : 0xFFFFFF00, ME); // masks_overlap: warp-mask
}

KERNEL(masks_part_the_warp, 1, 24) {
    unsigned peers = __match_any_sync(0xFFFFFF, ME % 3);
    assert(__reduce_add_sync(peers, 1) == 8);
}

KERNEL(tiles_of_several_warps, 2, 256) {
    __shared__ int ring[256];
    auto tile = cg::tiled_partition<128>(cg::this_thread_block());
    int rank = (int)tile.thread_rank();
    for (int round = 1; round < 4; round++) {
        assert(cg::reduce(tile, round, cg::plus<int>()) == 128 * round);
        assert(cg::inclusive_scan(tile, round) == (rank + 1) * round);
        assert(tile.shfl(rank, 70) == 70 && tile.any(rank == 99));
        ring[ME] = round;
        tile.sync();
        assert(ring[ME ^ 64] == round);
        tile.sync();
    }
}

KERNEL(large_tile_not_synced, 1, 64) {
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    tile.sync();
    if (ME == 0)
        cell[0] = 1; // large_tile_not_synced: global-race
    if (ME == 63)
        fresh[0] = cell[0];
}

KERNEL(copy_that_skips_its_source, 1, 32) {
    __shared__ int staged[32];
    cell[ME] = ME + 1;
    __syncthreads();
    asm volatile("{ .reg .pred p; setp.ge.s32 p, %2, 20;"
                 "cp.async.ca.shared.global [%0], [%1], 4, p; cp.async.wait_all; }" ::"r"(
                     (unsigned)__cvta_generic_to_shared(&staged[ME])),
                 "l"(&cell[ME]), "r"(ME)
                 : "memory");
    assert(staged[ME] == (ME < 20 ? ME + 1 : 0));
}
