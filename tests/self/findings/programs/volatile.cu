/* `volatile` makes a flag. It makes no update atomic, and orders no other data. */
#include "scenarios.h"

enum { DATA, FLAG, OTHER_FLAG, TURN, OUT = 32 };

#define SHAKY ((volatile int *)cell)

static __device__ void await(const volatile int *flag, int value) {
    while (*flag != value) {
    }
}

/* Updates. */

KERNEL(increments, 3, 1) {
    SHAKY[DATA] += 2; // increments: global-race
}

KERNEL(shared_increments, 1, 64) {
    __shared__ volatile int count;
    if (ME == 0)
        count = 0;
    __syncthreads();
    if (ME % 32 == 0)
        count += 1; // shared_increments: shared-race
}

KERNEL(appends, 3, 1) {
    fresh[SHAKY[DATA]++] = BLOCK; // appends: global-race
}

KERNEL(running_maximum, 3, 1) {
    if (BLOCK + 1 > SHAKY[DATA]) // running_maximum: global-race
        SHAKY[DATA] = BLOCK + 1; // running_maximum: global-race
}

KERNEL(arrivals_counted_by_hand, 3, 1) {
    SHAKY[FLAG] += 1; // arrivals_counted_by_hand: global-race
    await(&SHAKY[FLAG], 3);
}

KERNEL(cleared_while_others_add, 3, 1) {
    if (BLOCK == 0)
        SHAKY[DATA] = 0;
    atomicAdd(&cell[DATA], 1); // cleared_while_others_add: global-race
}

KERNEL(look_before_an_atomic, 3, 64) {
    if (ME + BLOCK > SHAKY[DATA])
        atomicMax(&cell[DATA], ME + BLOCK);
    fresh[64 * BLOCK + ME] = SHAKY[DATA];
}

/* Messages. */

KERNEL(neighbours_with_no_barrier, 1, 64) {
    SHAKY[ME] = ME + 1; // neighbours_with_no_barrier: global-race
    fresh[ME] = SHAKY[63 - ME];
}

KERNEL(message_with_no_fence, 2, 1) {
    if (BLOCK == 1) {
        SHAKY[DATA] = 7;
        SHAKY[FLAG] = 1;
    } else {
        await(&SHAKY[FLAG], 1);
        fresh[0] = SHAKY[DATA]; // message_with_no_fence: global-race
    }
}

KERNEL(tested_message, 2, 1) {
    if (BLOCK == 1) {
        SHAKY[DATA] = 7;
        __threadfence_block();
        SHAKY[FLAG] = 1;
    } else {
        await(&SHAKY[FLAG], 1);
        assert(SHAKY[DATA] == 7); // tested_message: global-race
    }
}

KERNEL(messages_to_and_fro, 2, 1) {
    for (int turn = BLOCK; turn < 10; turn += 2) {
        await(&SHAKY[FLAG], turn);
        __threadfence();
        SHAKY[DATA] += turn;
        __threadfence();
        SHAKY[FLAG] = turn + 1;
    }
}

KERNEL(sums_read_after_the_last_ticket, 4, 1) {
    SHAKY[OUT + BLOCK] = BLOCK;
    __threadfence();
    if (atomicAdd(&cell[FLAG], 1) == 3)
        fresh[0] = SHAKY[OUT] + SHAKY[OUT + 1] + SHAKY[OUT + 2];
}

KERNEL(last_ticket_told_by_a_shuffle, 4, 32) {
    int ticket = 0;
    if (ME == 0) {
        SHAKY[OUT + BLOCK] = BLOCK;
        __threadfence();
        ticket = atomicAdd(&cell[FLAG], 1);
    }
    if (__shfl_sync(0xFFFFFFFF, ticket, 0) == 3 && ME < 4 && ME != BLOCK)
        fresh[ME] = SHAKY[OUT + ME];
}

KERNEL(unfenced_sums, 2, 1) {
    SHAKY[OUT + BLOCK] = BLOCK + 1;
    if (atomicAdd(&cell[FLAG], 1) == 1)
        fresh[0] = SHAKY[OUT + 1 - BLOCK]; // unfenced_sums: global-race
}

/* Flags. */

KERNEL(value_is_its_own_flag, 5, 64) {
    if (ME == 0 && BLOCK < 4)
        while (SHAKY[BLOCK + 1] == 0) {
        }
    __syncthreads();
    fresh[64 * BLOCK + ME] = SHAKY[BLOCK + 1];
    if (ME == 0)
        SHAKY[BLOCK] = SHAKY[BLOCK + 1] + 1;
}

KERNEL(two_flags_in_any_order, 2, 1) {
    if (BLOCK == 1) {
        SHAKY[OTHER_FLAG] = 1;
        SHAKY[FLAG] = 1;
    } else {
        while (!SHAKY[FLAG]) {
        }
        while (!SHAKY[OTHER_FLAG]) {
        }
    }
}

KERNEL(search_that_ends_early, 4, 64) {
    if (SHAKY[FLAG])
        return;
    if (ME % 20 == 19)
        SHAKY[FLAG] = ME;
}

KERNEL(stop_told_to_the_block, 3, 64) {
    __shared__ int stops;
    for (int round = 0; round < 4; round++) {
        if (ME == 0)
            stops = SHAKY[FLAG];
        __syncthreads();
        if (stops)
            return;
        if (ME == 9 && round == 2)
            SHAKY[FLAG] = 1;
        __syncthreads();
    }
}

KERNEL(reads_again_if_it_changed, 3, 1) {
    if (BLOCK == 1) {
        SHAKY[FLAG] = 1;
        __threadfence();
        SHAKY[DATA] = 7;
        __threadfence();
        SHAKY[FLAG] = 2;
        return;
    }
    int version, value;
    do {
        version = SHAKY[FLAG];
        __threadfence();
        value = SHAKY[DATA];
        __threadfence();
    } while (version % 2 || version != SHAKY[FLAG]);
    fresh[BLOCK] = value;
}

KERNEL(lock_of_two_flags_and_a_turn, 2, 1) {
    SHAKY[FLAG + BLOCK] = 1;
    __threadfence();
    SHAKY[TURN] = 1 - BLOCK;
    __threadfence();
    while (SHAKY[FLAG + 1 - BLOCK] && SHAKY[TURN] != BLOCK) {
    }
    __threadfence();
    cell[DATA]++;
    __threadfence();
    SHAKY[FLAG + BLOCK] = 0;
}

KERNEL(ticket_lock, 3, 40) {
    await(&SHAKY[TURN], atomicAdd(&cell[FLAG], 1));
    __threadfence();
    SHAKY[DATA] += 1;
    __threadfence();
    SHAKY[TURN] += 1;
}

KERNEL(lock_released_by_a_store, 6, 2) {
    while (atomicExch(&cell[FLAG], 1)) {
    }
    __threadfence();
    SHAKY[DATA] += 1;
    __threadfence();
    SHAKY[FLAG] = 0;
}

KERNEL(relay_between_lanes, 1, 32) {
    __shared__ volatile int is_ready[33];
    __shared__ int baton;
    is_ready[ME] = ME == 31;
    if (ME == 0)
        baton = 0;
    __syncthreads();
    while (!is_ready[ME]) {
    }
    __threadfence_block();
    assert(baton++ == 31 - ME);
    __threadfence_block();
    if (ME > 0)
        is_ready[ME - 1] = 1;
}

KERNEL(maximum_in_lockstep, 1, 32) {
    __shared__ volatile int best[64];
    best[ME] = ME;
    best[ME + 32] = 0;
    __syncthreads();
    for (int step = 16 + cell[0]; step > 0; step /= 2)
        best[ME] = best[ME + step] > ME ? 99 + step : ME; // maximum_in_lockstep: shared-race
}
