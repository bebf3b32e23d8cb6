/* cuRAND's XORWOW and Philox generators, which give the words that NVIDIA's library gives. */
#ifndef SIM_RANDOM_BITS_H
#define SIM_RANDOM_BITS_H

#include <stdint.h>

/* Marsaglia's generator: 160 bits of xorshift, added to a counter. */
typedef struct {
    uint32_t shifted[5], counter;
} Xorwow;

/* The library takes its results from this many in turn, each 2^67 steps after the one before. */
enum { XORWOW_STREAMS = 4096 };

/* Puts them where they would be after giving `position` words in turn. */
void xorwow_seed(Xorwow streams[XORWOW_STREAMS], uint64_t seed, uint64_t position);
uint32_t xorwow_next(Xorwow *stream);

/* Salmon's Philox 4x32-10 has no state: any word is computed from its position. */
uint32_t philox_word(uint64_t seed, uint64_t position);

#endif
