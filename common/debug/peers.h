/* The relay's three peers: gdb; gdbserver, which has the host's side of the program; and the
 * simulator, which is in that program or in its grader. */
#ifndef DEBUG_PEERS_H
#define DEBUG_PEERS_H

#include "packets.h"

#include <sys/types.h>

extern Channel gdb, gdbserver;
extern pid_t program; /* 0 while none runs */

/* Starts gdbserver with `command`, and waits for simulators, which are told the file `functions`.
 */
void start_peers(char **command, const char *functions);

/* Ends the relay if gdbserver has gone. */
Packet receive_from_gdbserver(void);
Packet ask_gdbserver(const char *request);

/* See sim/debug/requests.c. The answer lasts until the next, and is "" if there is no simulator. */
const char *ask_simulator(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Waits for gdbserver to report a stop. A stop of the simulator's, or Ctrl-C, brings one about by
 * SIGINT. A simulator that comes meanwhile is sent the request `greeting`. */
Packet await_stop(const char *greeting);

/* The simulator's stop, once; NULL if there is none. */
const char *take_simulators_stop(void);

void forget_program(void);

#endif
