/* What an output should hold, and the explanation when it does not. */
#ifndef CASES_DIAGNOSIS_H
#define CASES_DIAGNOSIS_H

#include "cases/buffers.h"

#include <stdio.h>

/* What a known mistake would have given, and how to tell the student. */
typedef struct {
    const void *values;
    const char *cause;
} Mistake;

typedef struct {
    Buffer *buffer;
    Element element; /* of `values`, which have as many numbers as the buffer */
    const void *values;
    const double *tolerances; /* NULL for exact; infinite where any value will do */
    size_t columns;           /* of a matrix; 0 for a vector */
    Mistake *mistakes;
    size_t mistake_count;
} Expected;

bool is_close(long double value, long double expected, double tolerance);

/* Where the wrong numbers lie, and what that suggests. */
void explain_difference(FILE *out, const Expected *expected, const bool *wrong, bool has_finding);

#endif
