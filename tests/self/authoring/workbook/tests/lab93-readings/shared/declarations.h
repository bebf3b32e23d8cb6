#ifndef DECLARATIONS_H
#define DECLARATIONS_H

#include "readings.h"
#include "suite.h"

#include <math.h>

FIELDS(Reading, level, counts, gain, value, stamp, offset, is_valid);

SIGNATURE(Advancing, void, HOST_IN(Reading, in, n), HOST_OUT(Reading, out, n), VALUE(size_t, n));

/* More digits than a double holds. */
static inline void fill(Advancing *x) {
    for (size_t i = 0; i < x->n; i++)
        x->in[i].stamp += (uint64_t)1 << 62;
}

static inline void advance_all(Advancing *x) {
    for (size_t i = 0; i < x->n; i++) {
        Reading in = x->in[i];
        x->out[i] = (Reading){.level = (int8_t)(in.level / 2),
                              .counts = {in.counts[1], in.counts[0]},
                              .gain = in.gain * 3,
                              .value = in.value * in.gain + in.offset,
                              .stamp = in.stamp + 1,
                              .offset = in.offset - in.level,
                              .is_valid = !in.is_valid};
        *tolerances_of(&x->out[i].value) = double_error(4) * (4 + fabs((double)in.offset));
    }
}

#endif
