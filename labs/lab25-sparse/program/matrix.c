#include "matrix.h"

#include "buffers.h"
#include "number_file.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ENTRIES = 1 << 27 };

static Matrix with_room(int rows, int cols, size_t entries) {
    return (Matrix){rows,
                    cols,
                    0,
                    host_array((size_t)rows + 1, sizeof(int)),
                    host_array(entries, sizeof(int)),
                    host_array(entries, sizeof(float))};
}

static void append(Matrix *matrix, int column, float value) {
    matrix->column[matrix->entries] = column;
    matrix->value[matrix->entries++] = value;
}

/* The entries come sorted by row, so a row starts where the one before it ended. */
Matrix matrix_read(const char *path) {
    NumberEntries file = number_entries_load(path, MOST_ENTRIES);
    Matrix matrix = with_room((int)file.rows, (int)file.cols, file.count);
    size_t next = 0;
    for (int row = 0; row <= matrix.rows; row++) {
        matrix.row_start[row] = matrix.entries;
        for (; next < file.count && file.entries[next].row == row; next++)
            append(&matrix, file.entries[next].col, file.entries[next].value);
    }
    number_entries_free(&file);
    return matrix;
}

Matrix matrix_band(int n, int diagonals, bool has_long_rows) {
    enum { ONE_IN = 64 };
    size_t long_rows = has_long_rows ? (size_t)n / ONE_IN + 1 : 0;
    Matrix matrix = with_room(n, n, (size_t)n * ((size_t)diagonals + long_rows));
    for (int row = 0; row < n; row++) {
        matrix.row_start[row] = matrix.entries;
        int reach = has_long_rows && row % ONE_IN == 0 ? n : diagonals / 2;
        for (int col = row > reach ? row - reach : 0; col <= row + reach && col < n; col++)
            append(&matrix, col, col == row ? (float)diagonals : -1);
    }
    matrix.row_start[n] = matrix.entries;
    return matrix;
}

void matrix_describe(const Matrix *matrix) {
    enum { BINS = 31, BAR = 40 };
    int counts[BINS] = {0}; /* bin b holds the lengths of b binary digits */
    for (int row = 0; row < matrix->rows; row++) {
        int bin = 0;
        while ((matrix->row_start[row + 1] - matrix->row_start[row]) >> bin)
            bin++;
        counts[bin]++;
    }
    printf("%d x %d, with %d entries. Rows by their length:\n", matrix->rows, matrix->cols,
           matrix->entries);
    for (int bin = 0; bin < BINS; bin++) {
        if (counts[bin] == 0)
            continue;
        printf("  %7d to %-7d %8d ", (1 << bin) / 2, (1 << bin) - 1, counts[bin]);
        for (int mark = 0; mark < (double)BAR * counts[bin] / matrix->rows; mark++)
            putchar('#');
        putchar('\n');
    }
}

void matrix_free(Matrix *matrix) {
    free(matrix->row_start);
    free(matrix->column);
    free(matrix->value);
}
