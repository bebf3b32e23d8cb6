/* gdb on kernels.cu. */
#ifndef SESSION_H
#define SESSION_H

#include "shell.h"

/* The number of the line that has `word` as its comment. */
int line_of(const char *word);

/* A command for the shell that starts gdb, with the program not yet named. */
const char *prepared_gdb(void);

/* Stops at main, and then types the commands. Runs of white space in the output become one space.
 */
Outcome typed(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Each text must come after the one before it. */
void expect_in_order(Outcome outcome, const char *const *texts);
#define EXPECT_IN_ORDER(outcome, ...) expect_in_order(outcome, (const char *[]){__VA_ARGS__, NULL})

#endif
