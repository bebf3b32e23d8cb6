/* The threads of the launch that is being debugged, and where each stands. */
#ifndef SIM_THREADS_H
#define SIM_THREADS_H

#include "machine/machine.h"

typedef struct {
    uint64_t block;
    unsigned thread;
    uint64_t pc; /* if not 0, it is shown here instead of where it stands */
} Thread;

typedef struct {
    LaneMask offered; /* lanes that a breakpoint has stopped before their next instruction */
    LaneMask shown;   /* lanes that stood beside one which the user saw */
    bool is_held, was_visited;
} WarpMarks;

/* A block that is running, or one of the last few to finish. */
typedef struct {
    Block *block;
    bool has_ended;
    WarpMarks warps[WARP_SIZE];
} Resident;

/* A call that gdb is shown, and the instruction at which it stands. */
typedef struct {
    const Frame *frame;
    const Instruction *op;
    unsigned depth; /* among those that are shown */
} Position;

extern Launch *debugged_launch; /* NULL between launches */

void threads_begin(Launch *launch);
void threads_end(void);

/* Chooses the next block to start: `wanted` if that is not NULL, else by the schedule. */
uint64_t threads_admit(Block *block, const Thread *wanted);
void threads_retire(Block *block);

Resident *resident_of(uint64_t block);
size_t running_block_count(void);
bool has_started(uint64_t block);
void forget_visits(void);

/* Each gives NULL once there is none. */
Warp *warp_of(Thread thread);
WarpMarks *marks_of(Thread thread);
const Path *path_of(Thread thread);

/* The innermost one. A finished thread stands at its kernel's end; with no warp, `frame` is NULL.
 */
Position position_of(Thread thread);
Position caller_of(Position position);

uint64_t address_of(const Function *function, const Instruction *op);
uint64_t pc_of(Thread thread);

/* The address of the first access to memory or call on a line, or 0. */
uint64_t address_of_place(PlaceId place);

/* Adds "block (2,0,0), thread (5,0,0)" to a message. */
void add_thread_name(char *message, Thread thread);

static inline unsigned lane_of(Thread thread) {
    return thread.thread % WARP_SIZE;
}

#endif
