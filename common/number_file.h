/** @file
 * Reads a table of numbers as people type it and as spreadsheets save it.
 *
 * The first row of numbers decides the separator: semicolons, tabs, commas or spaces. A decimal
 * comma is fine where it cannot be a separator. Quotes, separators at the end of a line, empty
 * rows, lines that start with "# ", a UTF-8 byte-order mark and any line ends are fine too, and so
 * are titles and headings above the numbers. Arrays in brackets, as NumPy and MATLAB print them,
 * and Matrix Market files are known by their first line. What could be read in two ways is refused.
 */
#ifndef NUMBER_FILE_H
#define NUMBER_FILE_H

#include "number_cells.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float *values;   /**< rows × cols, row by row, all finite */
    double *doubles; /**< the same, not rounded to floats unless the file is Matrix Market */
    size_t rows, cols;
    size_t *lines;          /**< the line of the file that each row came from, counted from 1 */
    size_t title_lines;     /**< how many lines of text above the numbers were passed over */
    LineCell first_heading; /**< empty unless the last of those has a cell for each column */
    LineCell first_name;    /**< the name that the file gives its first array, as in "b = [1 2]" */
    char error[1024];       /**< why the file was refused: "path:line: column 2: cause" */
} NumberTable;

/** Reads at least one and at most `most_values` numbers from `path`. On failure it returns false,
 * sets `table->error` and leaves nothing to free. */
bool number_file_read(const char *path, size_t most_values, NumberTable *table);

/** For a program: reads the file and says what it read and passed over, or refuses it and exits. */
NumberTable number_file_load(const char *path, size_t most_values);

void number_table_free(NumberTable *table);

typedef struct {
    int row, col; /**< counted from 0 */
    float value;
} NumberEntry;

/** A sparse matrix. Both triangles of a symmetric one are there. */
typedef struct {
    NumberEntry *entries; /**< sorted by row and then by column, at most one for each place */
    size_t count;
    size_t rows, cols;
    char error[1024]; /**< as a table's */
} NumberEntries;

/** As number_file_read(), but a Matrix Market file never becomes dense: `most_entries` limits its
 * entries, its rows and its columns. Of any other file, the entries are the numbers but 0. */
bool number_entries_read(const char *path, size_t most_entries, NumberEntries *matrix);

/** For a program, as number_file_load(). */
NumberEntries number_entries_load(const char *path, size_t most_entries);

void number_entries_free(NumberEntries *matrix);

#ifdef __cplusplus
}
#endif

#endif
