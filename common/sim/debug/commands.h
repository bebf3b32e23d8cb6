/* cuda-gdb's own commands. Each adds what it prints to `reply`, and needs a stopped kernel. */
#ifndef SIM_COMMANDS_H
#define SIM_COMMANDS_H

#include <stdbool.h>

/* `cuda block 2 thread 5`. True if the focus is to move. */
bool command_cuda(const char *words, char *reply);

/* `info cuda threads`. */
void command_info(const char *words, char *reply);

#endif
