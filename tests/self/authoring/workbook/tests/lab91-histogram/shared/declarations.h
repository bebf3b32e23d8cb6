#ifndef DECLARATIONS_H
#define DECLARATIONS_H

#include "histogram.h"
#include "suite.h"

SIGNATURE(Counting, void, IN(unsigned char, bytes, n), OUT(unsigned, bins, BINS), VALUE(size_t, n));
SIGNATURE(HostCounting, void, HOST_IN(unsigned char, bytes, n), HOST_OUT(unsigned, bins, BINS),
          VALUE(size_t, n));

static inline void count(Counting *x) {
    for (size_t i = 0; i < x->n; i++)
        x->bins[x->bytes[i]]++;
}

static inline void count_host(HostCounting *x) {
    count(&(Counting){.bytes = x->bytes, .bins = x->bins, .n = x->n});
}

#endif
