/* A guess at the machine code of a whole function, since only its PTX runs here. */
#ifndef SIM_COMPILER_H
#define SIM_COMPILER_H

#include "timing/costs.h"

/* What an instruction means for a stretch: the code within which ptxas orders freely. */
typedef enum __attribute__((packed)) {
    FLOW_STRAIGHT,
    FLOW_PREDICATED, /* a short branch, which becomes a guard on what it skips */
    FLOW_UNROLLED,   /* the end of a small loop, of which ptxas makes UNROLLED_COPIES */
    FLOW_ENDS,
} Flow;

/* A load through L1 fills one of a warp's scoreboards, for which its readers wait. */
enum { UNROLLED_COPIES = 4, SCOREBOARDS = 64, NO_SCOREBOARD = 0, COPY_SCOREBOARD = 1 };

typedef struct {
    Price cost;
    Flow flow;
    uint32_t straight_ahead; /* instructions from this one to the next that is not straight */
    float skipped;           /* what a predicated branch leaves to be issued all the same */
    uint8_t scoreboard;
    uint8_t joined_bytes; /* neighbours in shared memory become one access of this size */
    bool is_joined;       /* to an earlier one */
    bool steers_loop;     /* unrolling leaves one copy of it */
    bool has_absorbed;    /* the work of an instruction before it */
    bool bypasses_l1;
} Translation;

typedef struct {
    const Function *function;
    Translation *translations; /* by instruction */
    uint8_t *scoreboards;      /* by register: of the loads that may fill it */
    uint32_t longest_straight;
} Compiled;

Compiled *compile(const SimCard *card, const Module *module, const Function *function);
void compiled_free(Compiled *compiled);

static inline const Translation *translation_of(const Compiled *compiled, const Instruction *op) {
    return &compiled->translations[op - compiled->function->code];
}

#endif
