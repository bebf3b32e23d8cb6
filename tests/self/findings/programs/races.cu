/* What orders two accesses, and what does not. */
#include "scenarios.h"

enum { DATA, FLAG, COUNT, OUT = 32 };

static __device__ void store_release(int *flag, int value) {
    asm volatile("st.release.gpu.s32 [%0], %1;" ::"l"(flag), "r"(value) : "memory");
}

static __device__ int load_acquire(const int *flag) {
    int value;
    asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(value) : "l"(flag) : "memory");
    return value;
}

static __device__ void await(int *flag, int value) {
    while (atomicAdd(flag, 0) != value) {
    }
}

/* Within a block. */

KERNEL(neighbours_with_barrier, 2, 96) {
    __shared__ int ring[96];
    ring[ME] = ME;
    __syncthreads();
    assert(ring[(ME + 1) % 96] == (ME + 1) % 96);
}

KERNEL(write_after_read, 1, 64) {
    __shared__ int ring[64];
    ring[ME] = ME;
    __syncthreads();
    ring[ME] = ring[ME / 2] + 1; // write_after_read: shared-race
}

KERNEL(lanes_trusted_in_lockstep, 1, 32) {
    __shared__ volatile int ring[32];
    ring[ME] = ME;
    cell[ME] = ring[ME ^ 1]; // lanes_trusted_in_lockstep: shared-race
}

KERNEL(volatile_broadcast, 1, 32) {
    __shared__ volatile int value;
    if (ME == 0)
        value = 7;
    cell[ME] = value; // volatile_broadcast: shared-race
}

KERNEL(lanes_with_syncwarp, 1, 64) {
    __shared__ int ring[64];
    ring[ME] = ME;
    __syncwarp();
    assert(ring[ME ^ 1] == (ME ^ 1));
}

KERNEL(syncwarp_between_warps, 1, 64) {
    __shared__ int ring[64];
    ring[ME] = 0;
    __syncthreads();
    if (ME < 32)
        ring[ME] = 1;
    __syncwarp();
    cell[ME] = ring[ME % 32]; // syncwarp_between_warps: shared-race
}

KERNEL(half_warps_apart, 1, 32) {
    __shared__ int ring[32];
    ring[ME] = ME;
    __syncwarp(ME < 16 ? 0xFFFF : 0xFFFF0000);
    assert(ring[ME ^ 8] == (ME ^ 8));
    cell[ME] = ring[ME ^ 16]; // half_warps_apart: shared-race
}

KERNEL(bytes_of_one_word, 2, 64) {
    __shared__ char bytes[64];
    bytes[ME] = (char)ME;
    ((char *)cell)[2 * ME + BLOCK] = bytes[ME];
}

KERNEL(byte_within_a_word, 1, 64) {
    if (ME == 0)
        cell[DATA] = 0x01020304;
    if (ME == 40)
        cell[OUT] = ((uint8_t *)cell)[2]; // byte_within_a_word: global-race
}

KERNEL(flag_between_warps, 1, 64) {
    __shared__ volatile int flag;
    __shared__ int data;
    if (ME == 0)
        flag = 0;
    __syncthreads();
    if (ME == 32) {
        data = 7;
        __threadfence_block();
        flag = 1;
    } else if (ME < 32) {
        while (!flag) {
        }
        __threadfence_block();
        assert(data == 7);
    }
}

KERNEL(lock_for_every_lane, 2, 64) {
    __shared__ int lock, total;
    if (ME == 0)
        lock = total = 0;
    __syncthreads();
    while (atomicCAS(&lock, 0, 1)) {
    }
    __threadfence_block();
    total++;
    __threadfence_block();
    atomicExch(&lock, 0);
    __syncthreads();
    assert(total == 64);
}

KERNEL(histogram_read_too_soon, 1, 64) {
    __shared__ int bins[4];
    if (ME < 4)
        bins[ME] = 0;
    __syncthreads();
    atomicAdd(&bins[ME % 4], 1);
    if (ME >= 60)
        cell[ME] = bins[ME % 4]; // histogram_read_too_soon: shared-race
}

KERNEL(global_data_with_barrier, 3, 64) {
    cell[64 * BLOCK + ME] = ME;
    __syncthreads();
    assert(cell[64 * BLOCK + 63 - ME] == 63 - ME);
}

/* Between blocks. */

KERNEL(one_same_value, 4, 64) {
    cell[DATA] = 1;
}

KERNEL(different_values, 2, 1) {
    cell[DATA] = BLOCK + 1; // different_values: global-race
}

KERNEL(barrier_between_blocks, 2, 32) {
    if (BLOCK == 0)
        cell[OUT + ME] = 1;
    __syncthreads();
    if (BLOCK == 1)
        fresh[ME] = cell[OUT + ME]; // barrier_between_blocks: global-race
}

KERNEL(earlier_reader_in_another_block, 3, 64) {
    fresh[64 * BLOCK + ME] = cell[DATA];
    __syncthreads();
    if (BLOCK == 2 && ME == 0)
        cell[DATA] = 1; // earlier_reader_in_another_block: global-race
}

KERNEL(fences_with_no_atomic, 2, 1) {
    if (BLOCK == 0)
        cell[DATA] = 1;
    __threadfence();
    if (BLOCK == 1)
        cell[OUT] = cell[DATA]; // fences_with_no_atomic: global-race
}

KERNEL(atomics_with_no_fence, 2, 1) {
    if (BLOCK == 1) {
        cell[DATA] = 1;
        atomicExch(&cell[FLAG], 1);
    } else {
        await(&cell[FLAG], 1);
        cell[OUT] = cell[DATA]; // atomics_with_no_fence: global-race
    }
}

KERNEL(written_after_the_fence, 2, 1) {
    if (BLOCK == 1) {
        __threadfence();
        cell[DATA] = 1;
        atomicExch(&cell[FLAG], 1);
    } else {
        await(&cell[FLAG], 1);
        __threadfence();
        cell[OUT] = cell[DATA]; // written_after_the_fence: global-race
    }
}

KERNEL(volatile_flag, 2, 1) {
    volatile int *flag = &cell[FLAG];
    if (BLOCK == 1) {
        cell[DATA] = 7;
        __threadfence();
        *flag = 1;
    } else {
        while (!*flag) {
        }
        __threadfence();
        assert(cell[DATA] == 7);
    }
}

KERNEL(release_and_acquire_down_a_chain, 9, 1) {
    while (load_acquire(&cell[FLAG]) != 8 - BLOCK) {
    }
    assert(cell[DATA]++ == 8 - BLOCK);
    store_release(&cell[FLAG], 9 - BLOCK);
}

KERNEL(acquire_of_a_relaxed_store, 2, 1) {
    if (BLOCK == 0) {
        cell[DATA] = 1;
        atomicExch(&cell[FLAG], 1);
    } else if (load_acquire(&cell[FLAG])) {
        cell[OUT] = cell[DATA]; // acquire_of_a_relaxed_store: global-race
    }
}

KERNEL(order_through_read_modify_writes, 3, 1) {
    if (BLOCK == 0) {
        cell[DATA] = 7;
        __threadfence();
    }
    if (atomicAdd(&cell[COUNT], 1) == 2) {
        __threadfence();
        assert(cell[DATA] == 7);
    }
}

KERNEL(order_ended_by_a_store, 3, 1) {
    if (BLOCK == 0) {
        cell[DATA] = 7;
        store_release(&cell[FLAG], 1);
    } else if (BLOCK == 1) {
        await(&cell[FLAG], 1);
        *(volatile int *)&cell[FLAG] = 2;
    } else if (load_acquire(&cell[FLAG]) == 2) {
        cell[OUT] = cell[DATA]; // order_ended_by_a_store: global-race
    }
}

KERNEL(last_block_adds_up, 7, 64) {
    __shared__ bool is_last;
    cell[OUT + 64 * BLOCK + ME] = 1;
    __threadfence();
    __syncthreads();
    if (ME == 0)
        is_last = atomicAdd(&cell[COUNT], 1) == 6;
    __syncthreads();
    if (is_last) {
        __threadfence();
        for (int block = 0; block < 7; block++)
            assert(cell[OUT + 64 * block + 63 - ME] == 1);
    }
}

KERNEL(one_warp_does_not_fence, 2, 64) {
    cell[OUT + 64 * BLOCK + ME] = 1;
    if (ME < 32)
        __threadfence();
    __syncthreads();
    if (ME == 0 && atomicAdd(&cell[COUNT], 1) == 1) {
        __threadfence();
        assert(cell[OUT + 64 * (1 - BLOCK) + 31] == 1);
        fresh[0] = cell[OUT + 64 * (1 - BLOCK) + 32]; // one_warp_does_not_fence: global-race
    }
}

KERNEL(barrier_of_the_whole_grid, 6, 40) {
    cell[OUT + 40 * BLOCK + ME] = BLOCK;
    __syncthreads();
    if (ME == 0) {
        __threadfence();
        atomicAdd(&cell[COUNT], 1);
        await(&cell[COUNT], 6);
        __threadfence();
    }
    __syncthreads();
    assert(cell[OUT + 40 * (5 - BLOCK) + ME] == 5 - BLOCK);
}

KERNEL(atomics_of_a_block_each_its_own, 3, 64) {
    atomicAdd_block(&cell[BLOCK], 1);
}

KERNEL(atomics_too_narrow, 2, 1) {
    atomicAdd_block(&cell[DATA], 1); // atomics_too_narrow: global-race
}

KERNEL(two_locks_for_one_total, 4, 1) {
    int *lock = &cell[OUT + BLOCK % 2];
    while (atomicCAS(lock, 0, 1)) {
    }
    __threadfence();
    cell[DATA]++; // two_locks_for_one_total: global-race
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void add_one(int *cell) {
    cell[(ME + 1) % 64]++;
}

SCENARIO(launches_follow_each_other) {
    add_one<<<1, 64>>>(zeros);
    add_one<<<1, 33>>>(zeros + 1);
}
