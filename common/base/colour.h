/* Colour for a person at a terminal. A file, a pipe, a dumb terminal and NO_COLOR get none, and
 * colour never says anything that the words do not. */
#ifndef BASE_COLOUR_H
#define BASE_COLOUR_H

#include <stdbool.h>
#include <stdio.h>

typedef enum { PLAIN, BOLD, FAINT, RED, GREEN, YELLOW } Colour;

/* One that understands escape sequences. */
bool is_terminal(FILE *out);

void print_in(FILE *out, Colour colour, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Brings out the lines that begin with a place and `error:` or `warning:`, as compilers do. */
void print_report(FILE *out, const char *text);

#endif
