#include "../shared/declarations.h"
#include "workload.h"

#pragma weak advance

static Advancing advancing(size_t n) {
    return (Advancing){.n = n};
}

WORKLOAD(advancing, Advancing, .fill = fill, .reference = advance_all, .is_elementwise = true);

static const Contest contests[] = {
    {"lab93-readings", "lab93-advance", "Advancing n readings", "n", .sizes = {1 << 20},
     .simulator_size = 100100, .largest = 1 << 24, .measure = SHOW_BYTES, OF_WORKLOAD(advancing),
     .steps = {{STEP(advance, "advance.cu", call_advancing), .on_host = true}}},
};

CONTESTS(contests)
