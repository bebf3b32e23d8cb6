/* The program's malloc, and so its `new`, when the simulator is linked into it. Up to a thousand
 * blocks at a time have their size noted and get pages of their own, which can be guarded. */
#ifndef SIM_HEAP_H
#define SIM_HEAP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t start, bytes;
    bool is_known; /* the simulator has asked about it, and is told of its end */
} HeapBlock;

/* Of no bytes if the address is in no block that was noted. */
HeapBlock heap_block_at(uint64_t address);

#endif
