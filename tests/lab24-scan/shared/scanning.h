/* What this lab's graders and its benchmark share. */
#ifndef SCANNING_H
#define SCANNING_H

#include "scan.h"
#include "suite.h"

/* The contract's: from this length on, many threads in many blocks share the work. */
enum { SHARED_LENGTH = 20000 };

SIGNATURE(Scanning, void, IN(unsigned, in, n), OUT(unsigned, out, n), VALUE(size_t, n));

static inline void scan(Scanning *x) {
    for (size_t i = 1; i < x->n; i++)
        x->out[i] = x->out[i - 1] + x->in[i - 1];
}

/* A few values are digits, so that a failure can be worked on paper. Many use all 32 bits. */
void fill_values(unsigned *values, size_t n);
void fill_input(Scanning *x);
void scan_wrongly(Scanning *x);

/* For a task that may read back counts: fewer than `most_values` in all. */
void require_work_on_the_device(size_t n, size_t most_values);

#define SCANNING .fill = fill_input, .reference = scan, .mistakes = scan_wrongly

#endif
