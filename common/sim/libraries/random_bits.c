#include "libraries/random_bits.h"

#include <string.h>

enum { WORDS = 5, BITS = 32 * WORDS, COUNTER_STEP = 362437, LOG2_STREAM_LENGTH = 67 };

uint32_t xorwow_next(Xorwow *stream) {
    uint32_t *words = stream->shifted;
    uint32_t oldest = words[0] ^ words[0] >> 2;
    uint32_t newest = words[WORDS - 1];
    memmove(words, words + 1, (WORDS - 1) * sizeof *words);
    words[WORDS - 1] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    stream->counter += COUNTER_STEP;
    return words[WORDS - 1] + stream->counter;
}

/* Xorshift is linear, so many steps are known by what they make of each single bit. */
typedef struct {
    Xorwow of_bit[BITS];
} Leap;

/* Leaves the counter as it is. */
static Xorwow after(const Leap *leap, Xorwow from) {
    Xorwow to = {.counter = from.counter};
    for (unsigned bit = 0; bit < BITS; bit++)
        for (unsigned word = 0; word < WORDS && from.shifted[bit / 32] >> bit % 32 & 1; word++)
            to.shifted[word] ^= leap->of_bit[bit].shifted[word];
    return to;
}

/* The leap of 2^power steps. */
static const Leap *leap_of(unsigned power) {
    static Leap leaps[LOG2_STREAM_LENGTH + 1];
    static unsigned known;
    for (; known <= power; known++) {
        for (unsigned bit = 0; bit < BITS; bit++) {
            Xorwow *image = &leaps[known].of_bit[bit];
            if (known > 0) {
                *image = after(&leaps[known - 1], leaps[known - 1].of_bit[bit]);
            } else {
                image->shifted[bit / 32] = 1U << bit % 32;
                xorwow_next(image);
            }
        }
    }
    return &leaps[power];
}

/* The numbers are Marsaglia's starting state, and those with which cuRAND stirs a seed into it. */
static Xorwow seeded(uint64_t seed) {
    uint32_t low = 1099087573U * ((uint32_t)seed ^ 0xAAD26B49U);
    uint32_t high = 2591861531U * ((uint32_t)(seed >> 32) ^ 0xF7DCEFDDU);
    return (Xorwow){
        {123456789U + low, 362436069U ^ low, 521288629U + high, 88675123U ^ high, 5783321U + low},
        6615241U + low + high};
}

void xorwow_seed(Xorwow streams[XORWOW_STREAMS], uint64_t seed, uint64_t position) {
    uint64_t steps = position / XORWOW_STREAMS;
    Xorwow stream = seeded(seed);
    stream.counter += (uint32_t)steps * COUNTER_STEP;
    for (unsigned power = 0; steps >> power; power++)
        if (steps >> power & 1)
            stream = after(leap_of(power), stream);
    for (unsigned i = 0; i < XORWOW_STREAMS; i++) {
        streams[i] = stream;
        if (i < position % XORWOW_STREAMS)
            xorwow_next(&streams[i]);
        stream = after(leap_of(LOG2_STREAM_LENGTH), stream);
    }
}

/* The library takes four results from each stream in turn. */
uint32_t philox_word(uint64_t seed, uint64_t position) {
    enum { ROUNDS = 10, STREAMS = 1 << 16 };
    uint64_t turn = position / 4 / STREAMS;
    uint32_t block[4] = {(uint32_t)turn, (uint32_t)(turn >> 32), position / 4 % STREAMS, 0};
    uint32_t key[2] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t first = (uint64_t)0xD2511F53U * block[0];
        uint64_t second = (uint64_t)0xCD9E8D57U * block[2];
        block[0] = (uint32_t)(second >> 32) ^ block[1] ^ key[0];
        block[1] = (uint32_t)second;
        block[2] = (uint32_t)(first >> 32) ^ block[3] ^ key[1];
        block[3] = (uint32_t)first;
        key[0] += 0x9E3779B9U;
        key[1] += 0xBB67AE85U;
    }
    return block[position % 4];
}
