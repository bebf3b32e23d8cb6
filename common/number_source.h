/** @file
 * For the readers behind number_file.h: a file's lines, its numbers, and the table that they fill.
 * A function that returns false has set `table->error`, unless it says otherwise.
 */
#ifndef NUMBER_SOURCE_H
#define NUMBER_SOURCE_H

#include "number_table.h"

#include <stdbool.h>
#include <stdio.h>

/** Causes that several readers give. */
#define EMPTY_CELL "the cell is empty; every row needs a number in every column"
#define SEVERAL_ARRAYS                                                                             \
    "of several arrays in one file, each must be one row; give each array a file of its own"
#define UNEVEN_SPACING                                                                             \
    "uneven spacing hides where the numbers end; separate them all alike, with no thousands "      \
    "separators, and write decimals with a point"

/** Line 0 is the file as a whole, and column 0 the line as a whole. */
typedef struct {
    size_t line, column;
} FilePlace;

/** An open file, at one of its lines. */
typedef struct {
    const char *path;
    FILE *file;
    char *line; /**< without its end or a byte-order mark, and with - for the Unicode minus */
    size_t line_room, line_number;
    NumberTable *table;
    size_t values, value_room, most_values;
} NumberSource;

/** Empties `table` and opens the file. Close the source whether or not that succeeds. */
bool source_open(NumberSource *source, const char *path, size_t most_values, NumberTable *table);
void source_close(NumberSource *source);

/** Sets the table's error, and returns false for the caller to pass on. */
bool source_fail(const NumberSource *source, FilePlace place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/** Reads up to LF, CR or CR LF. At the end of the file it returns false, with no error. */
bool source_next_line(NumberSource *source);

/** Reads a number that a float can hold, with a decimal point and an exponent after E or D. */
bool source_number(const NumberSource *source, FilePlace place, const char *text, double *value);

/** Refuses the 000 of 1,000: a cell that starts with a needless zero, and not its row. */
bool source_check_grouping(const NumberSource *source, FilePlace place, const char *text);

/** Adds a value to the table's last row. */
bool source_add_value(NumberSource *source, FilePlace place, double value);

/** Ends that row, which began on `line`. */
bool source_end_row(NumberSource *source, size_t line);

#endif
