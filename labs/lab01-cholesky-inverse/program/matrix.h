/* The matrix to invert: the example, a generated one, or one from a file. */
#ifndef MATRIX_H
#define MATRIX_H

#include <stddef.h>

typedef struct {
    float *values; /* n×n, symmetric */
    int n;
    const char *path; /* NULL unless it came from a file, */
    size_t *lines;    /* where each row was on one of these lines */
} Matrix;

enum { MAX_FILE_ORDER = 1024 };

/* [[2, 1], [1, 2]]. */
Matrix matrix_example(void);

/* Dense, positive definite, and the same on every run. */
Matrix matrix_generate(int n);

/* Refuses a file whose matrix is not square or not symmetric. */
Matrix matrix_load(const char *path);

void matrix_free(Matrix *matrix);

#endif
