/* gdb's breakpoints and watchpoints. */
#ifndef SIM_POINTS_H
#define SIM_POINTS_H

#include "debug/addresses.h"
#include "debug/threads.h"

typedef struct {
    PointKind kind;
    uint64_t address, size;
    const char *conditions; /* see condition.h; NULL if gdb sent none */
} Point;

/* Replaces them all with those of some Z packets, one a line. */
void set_points(const char *packets);

const Point *breakpoint_at(uint64_t address);

/* Whether gdb waits for a call to return, as it does for `next` and `finish`. */
bool awaits_return(void);

/* Whether gdb has stepped from the host into the kernel that starts at `address`. */
bool awaits_entry(const Function *kernel, uint64_t address);

/* A watchpoint on a variable of a thread's own, which may move from register to register. */
const Point *watch_on_frame(void);

/* Before an instruction: notes the watchpoints that it will touch. Of shared memory, only that of
 * the block in focus is watched. */
void note_watched_accesses(const Cursor *cursor, Thread focus);

/* Afterwards: each of them in turn, and the thread that touched it. */
bool take_watched_access(Point *point, Thread *thread);

#endif
