/* The connection to common/debug/, which stands between gdb and the program. */
#ifndef SIM_LINK_H
#define SIM_LINK_H

#include "ptx/program.h"

/* Answers a request. It runs while gdb has every thread of the program stopped, one of them perhaps
 * inside malloc, so it must not allocate. */
typedef void Server(char *request, char *reply);

void link_open(Server *server);
bool link_is_open(void);

/* Where gdb takes a function's code to be; 0 if it has not been told. */
uint64_t function_address(const Function *function);

/* The line that gdb shows there, or 0. Unlike a place, it is known within NVIDIA's inlined code. */
int line_at(uint64_t address);

/* Tells of a stop in the words of gdb's protocol, and waits for link_resume(). */
void link_pause(const char *stop);
bool link_is_paused(void);
void link_resume(void);

/* Adds to a message, and drops what does not fit. */
void add_text(char *message, const char *format, ...) __attribute__((format(printf, 2, 3)));

void write_hex(char *text, const void *bytes, size_t count);
void read_hex(void *bytes, const char *text, size_t count);

#endif
