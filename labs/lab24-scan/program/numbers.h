/* The whole numbers that the program works on. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include "arguments.h"

#include <stddef.h>

/* No two values are 2^32 or more apart, so their distances from the least are 32-bit keys. */
typedef struct {
    long long *values;
    size_t n;
    long long least;
} Numbers;

/* Reads the file that the first argument names, or makes as many random numbers as it says. */
Numbers numbers_from(const Arguments *arguments);

/* On one line. Unless `in_full`, a long list loses its middle. */
void print_numbers(const char *name, const long long *values, size_t n, bool in_full);

/* To a new file, one on each line. */
void save_numbers(const char *path, const long long *values, size_t n);

#endif
