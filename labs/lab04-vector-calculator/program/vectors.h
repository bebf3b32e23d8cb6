/* The calculator's two vectors on the host: generated, or read from files. */
#ifndef VECTORS_H
#define VECTORS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    float *a, *b;
    size_t n;
} Vectors;

enum { MAX_LENGTH = 1000000000, MAX_SIMULATED_LENGTH = 4000000, MAX_FILE_LENGTH = 1000000 };

/* a[j] = 2j + 3, and b[j] = j mod 7 + 1: unlike a, so that swapped operands show, and never 0. */
Vectors vectors_generate(size_t n);

/* From one file of two rows or two columns. Says which it took. */
Vectors vectors_load_pair(const char *path);

/* From two files, each of one row or one column. */
Vectors vectors_load_each(const char *a_path, const char *b_path);

void vectors_free(Vectors *vectors);

/* Prints one vector on a line: of a long one only the ends, unless `in_full`. */
void print_vector(const char *name, const float *values, size_t n, bool in_full);

#endif
