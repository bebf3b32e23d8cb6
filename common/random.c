#include "random.h"

uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

double random_between(Random *random, double low, double high) {
    double fraction = (double)(random_next(random) >> 11) * 0x1p-53; /* a double holds 53 bits */
    return low + (high - low) * fraction;
}
