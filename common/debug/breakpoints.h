/* gdb's breakpoints and watchpoints, shared out between the host and the kernels. */
#ifndef DEBUG_BREAKPOINTS_H
#define DEBUG_BREAKPOINTS_H

#include <stdbool.h>
#include <stdint.h>

void read_stubs(const char *path);

/* Takes a packet Z or z, and gives the answer. */
const char *change_point(const char *packet);
void forget_points(void);

/* The request that tells the simulator of its own. */
const char *kernel_points(void);

/* Makes the host stop where a launch returns to the user's code, given the return addresses on its
 * stack. */
void await_launchs_return(const char *addresses);

/* After any stop: undoes that, and says whether `stop` is the one that was awaited. */
bool has_launch_returned(const char *stop);

/* False for an address at which only the host can have anything. */
bool may_be_simulated(uint64_t address);

#endif
