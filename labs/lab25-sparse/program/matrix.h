/* A sparse matrix on the host, in compressed sparse rows. */
#ifndef MATRIX_H
#define MATRIX_H

#include <stdbool.h>

typedef struct {
    int rows, cols, entries;
    int *row_start, *column;
    float *value;
} Matrix;

/* From a Matrix Market file, or any table of numbers. It refuses a bad file, and exits. */
Matrix matrix_read(const char *path);

/* n × n, with `diagonals` entries in a row. With `has_long_rows`, every 64th row is full. */
Matrix matrix_band(int n, int diagonals, bool has_long_rows);

/* Its size, and a chart of its rows' lengths. */
void matrix_describe(const Matrix *matrix);

void matrix_free(Matrix *matrix);

#endif
