/* Stands between gdb and gdbserver, and adds the simulator's threads to the program's own. */
#ifndef DEBUG_RELAY_H
#define DEBUG_RELAY_H

/* Serves gdb on standard input and output until it leaves. `folder` is write_symbols()'s. */
void relay(const char *folder, char **gdbserver_command);

#endif
