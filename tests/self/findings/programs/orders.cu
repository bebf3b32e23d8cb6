/* Where a release and an acquire meet, a lock's fences, many readers, and the read-only cache. */
#include "scenarios.h"

enum { DATA, FLAG, OTHER_FLAG, OUT = 32 };

#define STORE(how, word, value)                                                                    \
    asm volatile("st." how ".s32 [%0], %1;" ::"l"(&cell[word]), "r"(value) : "memory")

#define AWAIT(how, word, value)                                                                    \
    for (;;) {                                                                                     \
        int seen;                                                                                  \
        asm volatile("ld." how ".s32 %0, [%1];" : "=r"(seen) : "l"(&cell[word]) : "memory");       \
        if (seen == (value))                                                                       \
            break;                                                                                 \
    }

KERNEL(release_elsewhere, 2, 1) {
    if (BLOCK == 1) {
        cell[DATA] = 7;
        STORE("release.gpu", OTHER_FLAG, 1);
        STORE("relaxed.gpu", FLAG, 1);
    } else {
        AWAIT("acquire.gpu", FLAG, 1);
        fresh[0] = cell[DATA]; // release_elsewhere: global-race
    }
}

KERNEL(acquire_elsewhere, 2, 1) {
    if (BLOCK == 1) {
        STORE("relaxed.gpu", OTHER_FLAG, 1);
        cell[DATA] = 7;
        STORE("release.gpu", FLAG, 1);
    } else {
        AWAIT("relaxed.gpu", FLAG, 1);
        AWAIT("acquire.gpu", OTHER_FLAG, 1);
        fresh[0] = cell[DATA]; // acquire_elsewhere: global-race
    }
}

KERNEL(release_then_store_at_one_address, 2, 1) {
    if (BLOCK == 1) {
        cell[DATA] = 7;
        STORE("release.gpu", FLAG, 1);
        STORE("relaxed.gpu", FLAG, 2);
    } else {
        AWAIT("relaxed.gpu", FLAG, 2);
        AWAIT("acquire.sys", FLAG, 2);
        assert(cell[DATA] == 7);
    }
}

KERNEL(reduction_acquires_nothing, 2, 1) {
    if (BLOCK == 0) {
        cell[DATA] = 7;
        STORE("release.gpu", FLAG, 1);
    } else {
        asm volatile("red.add.s32 [%0], 1;" ::"l"(&cell[FLAG]) : "memory");
        __threadfence();
        fresh[0] = cell[DATA]; // reduction_acquires_nothing: global-race
    }
}

/* Locks. */

static __device__ void take(int *lock) {
    while (atomicCAS(lock, 0, 1)) {
    }
}

static __device__ void give_back(int *lock) {
    __threadfence();
    atomicExch(lock, 0);
}

KERNEL(first_taker_unfenced, 2, 1) {
    take(&cell[FLAG]);
    if (BLOCK == 1)
        __threadfence();
    cell[DATA] += 1; // first_taker_unfenced: global-race
    give_back(&cell[FLAG]);
}

KERNEL(first_fence_too_narrow, 2, 1) {
    take(&cell[FLAG]);
    __threadfence_block();
    if (BLOCK == 1)
        __threadfence();
    *(volatile int *)&cell[DATA] = BLOCK + 1; // first_fence_too_narrow: global-race
    give_back(&cell[FLAG]);
}

KERNEL(no_taker_fences, 2, 1) {
    take(&cell[FLAG]);
    *(volatile int *)&cell[DATA] += 1; // no_taker_fences: global-race
    give_back(&cell[FLAG]);
}

KERNEL(own_work_before_the_fence, 5, 2) {
    take(&cell[FLAG]);
    cell[OUT + 2 * BLOCK + ME] = 1;
    __threadfence();
    cell[DATA] += 1;
    give_back(&cell[FLAG]);
}

KERNEL(first_to_come_prepares_for_all, 4, 1) {
    if (atomicCAS(&cell[FLAG], 0, 1) == 0) {
        cell[DATA] = 7;
        __threadfence();
        atomicExch(&cell[FLAG], 2);
    }
    AWAIT("acquire.gpu", FLAG, 2);
    assert(cell[DATA] == 7);
}

static __device__ int *bucket_for(int *cell, int round) {
    unsigned hash = (unsigned)(round * 4096 + 128 * BLOCK + ME) * 2654435761U;
    return &cell[(hash ^ hash >> 13) % (CELLS / 2) * 2];
}

KERNEL(lock_for_each_bucket, 16, 128) {
    for (int round = 0; round < 8; round++) {
        int *bucket = bucket_for(cell, round);
        take(bucket);
        __threadfence();
        bucket[1] += 1;
        give_back(bucket);
    }
}

/* The writer hears from every reader but one in the middle. */

static __device__ void read_and_tell(int *cell, int *fresh, int silent_block) {
    fresh[BLOCK] = cell[DATA];
    if (BLOCK != silent_block)
        __threadfence();
    atomicAdd(&cell[FLAG], 1);
}

KERNEL(one_reader_unheard, 9, 1) {
    if (BLOCK < 8)
        return read_and_tell(cell, fresh, 3);
    AWAIT("acquire.gpu", FLAG, 8);
    cell[DATA] = 1; // one_reader_unheard: global-race
}

KERNEL(every_reader_heard, 9, 1) {
    if (BLOCK < 8)
        return read_and_tell(cell, fresh, -1);
    AWAIT("acquire.gpu", FLAG, 8);
    cell[DATA] = 1;
}

KERNEL(one_lane_left_out, 1, 3) {
    __shared__ int value;
    if (ME == 0)
        value = cell[DATA];
    __syncthreads();
    fresh[ME] = value;
    if (ME != 1)
        __syncwarp(0b101);
    if (ME == 0)
        value = 1; // one_lane_left_out: shared-race
    __syncthreads();
    cell[OUT + ME] = value;
}

KERNEL(middle_byte_read, 2, 4) {
    uint8_t *bytes = (uint8_t *)&cell[DATA];
    if (BLOCK == 0)
        fresh[ME] = bytes[ME];
    else if (ME == 0)
        bytes[1] = 1; // middle_byte_read: global-race
}

/* The read-only cache. */

KERNEL(cached_after_a_write, 1, 64) {
    cell[ME] = 1;
    __syncthreads();
    fresh[ME] = __ldg(&cell[63 - ME]); // cached_after_a_write: global-race
}

KERNEL(cached_before_a_write, 2, 64) {
    int *mine = &cell[64 * BLOCK + ME];
    *mine = __ldg(mine) + __ldg(&cell[CELLS - 1]) + 1;
}

SCENARIO(cached_in_the_next_launch) {
    cached_before_a_write<<<2, 64>>>(zeros, garbage);
    cached_before_a_write<<<2, 64>>>(zeros, garbage);
}
