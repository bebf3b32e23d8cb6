/* Memory and registers as one thread has them, laid out as in addresses.h. */
#ifndef SIM_VIEW_H
#define SIM_VIEW_H

#include "debug/threads.h"

/* Each returns how many of the bytes it could reach. Between launches `thread` is ignored. */
size_t view_read(Thread thread, uint64_t address, void *bytes, size_t count);
size_t view_write(Thread thread, uint64_t address, const void *bytes, size_t count);

/* False if the program's own memory is the truth at this address. */
bool is_simulated_address(uint64_t address);

uint64_t sp_of(Thread thread);

/* The start of an answer to gdb's `g`. */
void write_registers(char *reply, Thread thread);

#endif
