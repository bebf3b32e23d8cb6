/** @file
 * A small seeded generator (SplitMix64). Unlike rand(), it gives the same numbers on every machine.
 *
 *     Random random = {seed};
 *     double x = random_between(&random, -1, 1);
 */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Any state is a good seed, 0 included. */
typedef struct {
    uint64_t state;
} Random;

/** The next 64 random bits. */
uint64_t random_next(Random *random);

/** A number drawn evenly from `low` to `high`. */
double random_between(Random *random, double low, double high);

#ifdef __cplusplus
}
#endif

#endif
