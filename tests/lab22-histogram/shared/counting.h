/* What this lab's graders and its benchmark share. */
#ifndef COUNTING_H
#define COUNTING_H

#include "histogram.h"
#include "suite.h"

#include <string.h>

enum { BINS = 256, SHARED_LENGTH = 1 << 18, COUNTED_LENGTH = 1 << 23 };

SIGNATURE(Counting, void, IN(unsigned char, bytes, n), VALUE(size_t, n),
          OUT(unsigned, counts, BINS));

#define ALL_EQUAL .variant = true, .note = "on bytes that are all equal"

static inline void fill_bytes(Counting *x) {
    if (x->variant && x->n > 0)
        memset(x->bytes, x->bytes[0], x->n);
}

static inline void count(Counting *x) {
    for (size_t i = 0; i < x->n; i++)
        x->counts[x->bytes[i]]++;
}

/* Where counts are only too low, or only too high, their sum tells more than any one of them. */
void check_the_sum(const Counting *x);

/* The rules of every task, and those of private.cu, which include them. */
void require_shared_work(const Counting *x);
void require_few_atomics(const Counting *x);

#define COUNTING .fill = fill_bytes, .reference = count, .check = check_the_sum

#endif
