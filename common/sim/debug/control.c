/* Which thread runs and which stops, under a debugger. */
#include "machine/events.h"

void debugger_launch_began(Launch *launch) {
    launch->is_debugged = false;
}

void debugger_launch_ended(void) {}

uint64_t debugger_admits(Block *block) {
    return block->number;
}

void debugger_block_ended(Block *block) {
    (void)block;
}

bool debugger_holds(Warp *warp, const Path *path) {
    return !warp || !path;
}
