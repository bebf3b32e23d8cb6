/** @file
 * What the functions of number_file.h give: a table, or a sparse matrix.
 */
#ifndef NUMBER_TABLE_H
#define NUMBER_TABLE_H

#include "number_cells.h"

#include <stddef.h>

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

#endif
