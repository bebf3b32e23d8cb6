/* Barriers, masks, waits and launches. */
#include "scenarios.h"

KERNEL(exited_threads_hold_nobody_up, 1, 96) {
    if (ME >= 40)
        return;
    cell[ME] = ME;
    __syncthreads();
    assert(cell[39 - ME] == 39 - ME);
}

KERNEL(barrier_in_a_uniform_branch, 2, 64) {
    if (BLOCK == cell[0])
        assert(__syncthreads_count(ME < 5) == 5);
    else
        __syncthreads();
}

KERNEL(barrier_in_each_branch, 1, 64) {
    if (ME < 32) {
        cell[ME] = 1;
        __syncthreads(); // barrier_in_each_branch: barrier-divergence
        fresh[ME] = 2;
    } else {
        atomicAdd(&cell[ME], 1);
        __syncthreads();
        atomicAdd(&cell[ME], 2);
    }
}

KERNEL(barrier_in_an_uneven_loop, 1, 64) {
#pragma unroll 1
    for (int i = ME; i < 100 + cell[0]; i += 64)
        __syncthreads(); // barrier_in_an_uneven_loop: barrier-divergence
    fresh[ME] = 1;
    __syncthreads();
}

KERNEL(mask_from_a_ballot, 1, 50) {
    unsigned mask = __ballot_sync(~0U, ME % 3 == 0);
    if (ME % 3 == 0)
        assert(__shfl_sync(mask, ME % 3, __ffs((int)mask) - 1) == 0);
}

KERNEL(shuffle_in_both_branches, 1, 32) {
    if (ME % 2)
        cell[ME] = __shfl_xor_sync(~0U, ME, 1);
    else
        fresh[ME] = __shfl_xor_sync(~0U, -ME, 1) + 1;
}

KERNEL(lane_outside_its_mask, 1, 32) {
    cell[ME] = (int)__ballot_sync(0xFFFF, ME > 3); // lane_outside_its_mask: warp-mask
}

KERNEL(shuffled_from_an_absent_lane, 1, 20) {
    int other = __shfl_down_sync(~0U, ME, 8); // shuffled_from_an_absent_lane: warp-mask
    cell[ME] = ME + other;
}

KERNEL(absent_lane_ignored, 1, 20) {
    int other = __shfl_down_sync(~0U, ME, 8);
    cell[ME] = ME + (ME + 8 < 20 ? other : 0);
}

KERNEL(lanes_that_never_come, 1, 32) {
    if (ME < 16)
        __syncwarp(); // lanes_that_never_come: deadlock
    __syncthreads();
    cell[ME] = 1;
}

KERNEL(lock_never_released, 2, 1) {
    while (atomicCAS(cell, 0, 1)) { // lock_never_released: deadlock
    }
}

KERNEL(first_block_waits_for_the_last, 200, 32) {
    if (BLOCK == 199)
        atomicExch(cell, 1);
    while (!atomicAdd(cell, 0)) {
    }
}

KERNEL(more_waiting_blocks_than_fit, 300, 1024) {
    if (ME > 0)
        return;
    atomicAdd(cell, 1);
    while (atomicAdd(cell, 0) < 300) { // more_waiting_blocks_than_fit: deadlock
    }
}

KERNEL(steps_past_its_end, 1, 1) {
    for (unsigned i = 1; i != 2U * cell[1]; i += 2) // steps_past_its_end: deadlock
        ((volatile int *)cell)[0] = (int)i;
}

KERNEL(long_but_finite, 40, 32) {
    int sum = 0;
    for (int i = 0; i < 20000; i++)
        sum += ((volatile int *)cell)[i % CELLS];
    assert(sum == 0);
}

__global__ void nothing() {}

SCENARIO(largest_launch) {
    nothing<<<dim3(1, 3, 2), dim3(4, 4, 64), 48 << 10>>>();
}

SCENARIO(bad_launches) {
    nothing<<<0, 1>>>();              // bad_launches: bad-launch
    nothing<<<1, 1025>>>();           // bad_launches: bad-launch
    nothing<<<1, dim3(1, 1, 65)>>>(); // bad_launches: bad-launch
    nothing<<<dim3(1, 65536), 1>>>(); // bad_launches: bad-launch
    nothing<<<1, 1, 49 << 10>>>();    // bad_launches: bad-launch
}

KERNEL(video_instruction, 1, 32) {
    asm("vadd4.s32.s32.s32 %0, %0, %0, %0;" : "+r"(cell[ME])); // video_instruction: unsupported
}
