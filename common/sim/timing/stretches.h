/* Puts a stretch of instructions in the order that ptxas would: loads go as early as they can, so
 * that the warp waits for many at once. Each wait begins a phase. */
#ifndef SIM_STRETCHES_H
#define SIM_STRETCHES_H

#include "machine/machine.h"
#include "timing/compiler.h"

typedef enum { THEN_GO_ON, THEN_BARRIER, THEN_COMMIT_COPIES, THEN_AWAIT_COPIES } Ending;

typedef struct {
    uint64_t awaits; /* a bit for each scoreboard */
    float cycles[PIPE_COUNT], wavefronts;
    float duration; /* for a warp that has the multiprocessor to itself */
    float loads_at; /* when, within that, its loads leave */
    Ending ending;
    unsigned open_groups; /* of copies, which the warp need not wait for */
} Phase;

/* Instructions that ran one after the other. */
typedef struct {
    const Instruction *first;
    uint32_t count;
    bool jumps; /* the last is a branch, and was taken */
} Piece;

typedef struct {
    const Translation *translation;
    PlaceId place;
    uint32_t phase;
    bool is_dropped;
} Member;

typedef struct {
    Member *members; /* in the order in which they ran */
    Phase *phases;
    uint32_t member_count, phase_count;
    float spills; /* its length over that of the function's longest, up to 1 */
} Stretch;

/* The pieces of a stretch so far. */
enum { MAX_PIECES = 48 };
typedef struct {
    const Compiled *compiled;
    PlaceId caller; /* the line that stands in for NVIDIA's */
    Piece pieces[MAX_PIECES];
    uint32_t piece_count, length;
    uint64_t hash;
} Route;

/* Both keep what they return for later launches, until timing_forget(). */
const Compiled *compiled_for(const Launch *launch, const Function *function);
const Stretch *stretch_for(const Launch *launch, const Route *route);

#endif
