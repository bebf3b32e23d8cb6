#ifndef REVERSING_H
#define REVERSING_H

#include "reverse.h"
#include "suite.h"

SIGNATURE(Reversing, void, IN(float, in, n), OUT(float, out, n), VALUE(size_t, n));

static inline void mirror(Reversing *x) {
    for (size_t i = 0; i < x->n; i++)
        x->out[i] = x->in[x->n - 1 - i];
}

#endif
