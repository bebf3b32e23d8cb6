/* What a histogram of bytes says about its data. */
#ifndef CHART_H
#define CHART_H

#include <stdbool.h>
#include <stddef.h>

enum { BINS = 256 };

/* Prints a bar for each of the commonest values, or for all that occur, and the entropy. */
void print_chart(const unsigned counts[BINS], size_t n, bool shows_all);

#endif
